# The grader, and the programs and files that are embedded in it.

LIBRARIES = glib-2.0 yaml-0.1 jansson libxml-2.0 libseccomp libelf libarchive libmicrohttpd
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
           -Wformat -Wformat-security -Wvla -Wundef $(WERROR)

# Without fused multiplication, estimates are the same to the last bit on every processor.
LANGUAGE = -std=gnu11 -D_GNU_SOURCE -ffp-contract=off -Igrader
GRADER_FLAGS = $(LANGUAGE) $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES))) \
               -DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72
GRADER_LIBS = $(shell pkg-config --libs $(LIBRARIES)) -lcsv -lm -pthread
HARNESS_FLAGS = $(LANGUAGE) -I. -Iexercises/include $(CMOCKA_FLAGS)

# PKG_CONFIG_PATH may name a cmocka outside the system's folders.
CMOCKA_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags cmocka 2>/dev/null))
CMOCKA_LIBS = $(foreach flag,$(shell pkg-config --libs-only-L cmocka),$(flag) -Wl,-rpath,$(flag:-L%=%)) -lcmocka
cmocka_file = "$$(PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1 pkg-config $(1) cmocka | \
    sed 's/^-.//; s/ *$$//')/$(2)"

# Defined in run/flags.h, which the grader uses for the same jobs.
flags = $(shell sed -n 's/^.define $(1)_FLAGS "\(.*\)"/\1/p' grader/run/flags.h)
COURSE_FLAGS := $(call flags,LANGUAGE) -fPIC -fno-plt -Iexercises/include
SUITE_FLAGS := $(call flags,SUITE)

# The portable archive holds no solution's source. It has them compiled, for each processor.
PREBUILT := prebuilt/$(shell uname -m)

BLOCKS = queue stack path pqueue heuristics
SOLUTIONS = $(wildcard reference/*.c $(PREBUILT)/solutions/*.o)
SEARCHES = $(filter-out $(BLOCKS),$(basename $(notdir $(SOLUTIONS))))
HEADERS = $(wildcard exercises/include/*.h)
SUITE_FILES = $(wildcard exercises/tests/*.[ch])

INSPECTOR_SOURCES = $(wildcard grader/experiment/inspector/*.c)
CLI_SOURCES = $(wildcard grader/cli/*.c)
CORE_SOURCES = $(filter-out grader/cli/% grader/harness/% %_main.c $(INSPECTOR_SOURCES),$(wildcard grader/*/*.c grader/*/*/*.c))
HARNESS_SOURCES = $(filter-out %/standalone.c,$(wildcard grader/harness/*.c))

$(BUILD)/pathgrade: $(CLI_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/core.a
	$(call step,Linking $@)
	$(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) -o $@ $^ $(GRADER_LIBS)

$(BUILD)/core.a: $(CORE_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/assets.o
	rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/%.o: %.c
	$(call step,Compiling the grader)
	@mkdir -p $(@D)
	$(CC) $(GRADER_FLAGS) $(WARNINGS) $(CFLAGS) $(SANITIZERS) -MMD -MP -c -o $@ $<

# The harness runs under valgrind and replaces malloc and printf, so it takes neither the
# sanitizers nor the caller's CFLAGS. Without debug data, valgrind starts sooner.
HARNESS_CODE = -O2 -U_FORTIFY_SOURCE -fno-builtin -fvisibility=hidden -fasynchronous-unwind-tables

$(BUILD)/harness/%.o: grader/harness/%.c
	$(call step,Compiling the harness)
	@mkdir -p $(@D)
	$(CC) $(HARNESS_FLAGS) $(WARNINGS) $(HARNESS_CODE) -MMD -MP -c -o $@ $<

$(BUILD)/harness/reference/%.o: reference/%.c grader/harness/reference_names.h $(HEADERS)
	@mkdir -p $(@D)
	$(CC) $(HARNESS_FLAGS) $(HARNESS_CODE) -include grader/harness/reference_names.h -c -o $@ $<

# Student code finds libm here. A GNU nested function, as a qsort comparison, runs on the stack.
# Under valgrind, the libraries beside it are used: see run/memcheck_kit.h.
$(BUILD)/harness/harness: $(HARNESS_SOURCES:grader/%.c=$(BUILD)/%.o) \
                          $(BLOCKS:%=$(BUILD)/harness/reference/%.o)
	$(CC) -rdynamic -static-libgcc -Wl,-z,now,-z,execstack,--no-as-needed,-rpath,'$$ORIGIN' \
	    -o $@ $^ $(CMOCKA_LIBS) -lm

# It runs confined, where the sanitizers cannot.
$(BUILD)/unpacker: grader/submission/unpacker_main.c grader/submission/unpacker_protocol.h
	@mkdir -p $(@D)
	$(CC) $(GRADER_FLAGS) $(WARNINGS) -O2 $(LDFLAGS) -o $@ $< $(shell pkg-config --libs libarchive)

$(BUILD)/inspector: $(INSPECTOR_SOURCES) $(wildcard grader/experiment/inspector/*.h) grader/harness/watch_protocol.h
	@mkdir -p $(@D)
	$(CC) $(GRADER_FLAGS) $(WARNINGS) -O2 -s $(LDFLAGS) -o $@ $(INSPECTOR_SOURCES) \
	    $(shell pkg-config --libs glib-2.0 jansson) -ldw

$(BUILD)/suites/%.o: exercises/tests/%.c $(SUITE_FILES) $(HEADERS)
	@mkdir -p $(@D)
	$(CC) $(COURSE_FLAGS) $(SUITE_FLAGS) $(CMOCKA_FLAGS) -c -o $@ $<

# What the harness loads in its rehearsal: a suite, with nothing to test.
$(BUILD)/rehearsal.so: $(BUILD)/suites/queue_test.o
	$(LD) -shared -Bsymbolic --eh-frame-hdr -znoexecstack -znow -o $@ $<

# For linking, replays and comparisons. Unoptimised, as students' code is, so that times compare.
$(BUILD)/solutions/%.o: reference/%.c $(HEADERS)
	@mkdir -p $(@D)
	$(CC) $(COURSE_FLAGS) -ffp-contract=off -fasynchronous-unwind-tables -c -o $@ $<

$(BUILD)/solutions/%.so: $(BUILD)/solutions/%.o
	$(CC) -shared -s -Wl,-Bsymbolic -o $@ $<

$(BUILD)/%.o: $(PREBUILT)/%.o
	install -D -m 644 $< $@

# By these a course's reference is known to be the built-in one, whose source the program lacks.
$(BUILD)/solutions/sums: $(SOLUTIONS)
	@mkdir -p $(@D)
	if [ -d prebuilt ]; then cp prebuilt/sums $@; else sha256sum $^ >$@; fi

# The commit that a handout pins. The file is touched only when that changes.
$(BUILD)/revision: FORCE
	@mkdir -p $(@D)
	@now=$$([ ! -e .git ] || git -c safe.directory='*' rev-parse HEAD 2>/dev/null); \
	    [ -e $@ ] && { [ -z "$$now" ] || [ "$$now" = "$$(cat $@)" ]; } || printf %s "$$now" >$@

# A course's suites are built with the cmocka that the harness has, whichever compiler grades.
$(BUILD)/cmocka.h:
	install -D -m 644 $(call cmocka_file,--cflags-only-I,cmocka.h) $@

$(BUILD)/cmocka.path:
	@mkdir -p $(@D)
	printf %s $(call cmocka_file,--libs-only-L,libcmocka.so) >$@

.PHONY: FORCE

ASSETS = revision=$(BUILD)/revision \
         $(foreach file,$(wildcard grader/templates/* $(addprefix grader/web/*.,js css html)),$(file:grader/%=%)=$(file)) \
         $(foreach name,$(SEARCHES) heuristics,$(name).so=$(BUILD)/solutions/$(name).so) \
         harness=$(BUILD)/harness/harness rehearsal.so=$(BUILD)/rehearsal.so unpacker=$(BUILD)/unpacker \
         inspector=$(BUILD)/inspector \
         $(foreach name,$(SEARCHES) $(BLOCKS),$(name).o=$(BUILD)/solutions/$(name).o) \
         cmocka.h=$(BUILD)/cmocka.h cmocka.path=$(BUILD)/cmocka.path \
         reference.sums=$(BUILD)/solutions/sums \
         standalone.c=grader/harness/standalone.c lessons.yaml=grader/model/lessons.yaml \
         $(foreach block,$(BLOCKS),$(block)_test.o=$(BUILD)/suites/$(block)_test.o) \
         $(foreach file,$(HEADERS) $(SUITE_FILES),$(file:exercises/%=%)=$(file))

$(BUILD)/assets.o: grader/base/embed.sh $(foreach asset,$(ASSETS),$(lastword $(subst =, ,$(asset))))
	sh $< $(ASSETS) | $(CC) -x assembler -c -o $@ -

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/grader/*/*/*.d)
