# The tests and the other checks.

.PHONY: bench test test-more test-seeds all-pairs all-properties with-clang lint sanitize fuzz fuzz-targets test-programs

TESTS = $(patsubst tests/%_test.c,%,$(wildcard tests/*_test.c))
SUPPORT = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
# These start first, so that no core is left idle at the end.
SLOWEST = corpus safety grade reuse batch
# These would not fit in five minutes, so test-more runs them.
MORE = pairs properties marks delivery students own_exercises processes program_courses program_safety

$(BUILD)/tests/%.o: GRADER_FLAGS += -Itests $(CMOCKA_FLAGS) -DCMOCKA_DISABLE_DEPRECATION_WARNINGS

$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(SUPPORT) $(BUILD)/core.a
	$(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) -o $@ $^ $(GRADER_LIBS) $(CMOCKA_LIBS)

test-programs: $(BUILD)/pathgrade $(TESTS:%=$(BUILD)/tests/%_test)

# make test-judge runs tests/judge_test.c alone.
test-%: $(BUILD)/tests/%_test $(BUILD)/pathgrade
	@PATHGRADE=$(abspath $(BUILD)/pathgrade) $< 2>&1

test:
	@$(MAKE) -s -j$(JOBS) test-programs
	@$(MAKE) -s -j$(JOBS) -k -Otarget $(addprefix test-,$(SLOWEST) $(filter-out faults $(MORE) $(SLOWEST),$(TESTS)))

test-more:
	@$(MAKE) -s -j$(JOBS) test-programs
	@$(MAKE) -s -j$(JOBS) -k -Otarget $(MORE:%=test-%)

# make test grades the corpus under the course's seed. Four more would not fit its five minutes.
OTHER_SEEDS = 1 77 31337 2147483647

seed-%: $(BUILD)/tests/corpus_test $(BUILD)/tests/students_test $(BUILD)/pathgrade
	@export PATHGRADE=$(abspath $(BUILD)/pathgrade); $< $* 2>&1 && $(word 2,$^) $* 2>&1

TRIALS ?= 40

test-faults: $(BUILD)/tests/faults_test $(BUILD)/pathgrade
	@PATHGRADE=$(abspath $(BUILD)/pathgrade) $< $(TRIALS) $(SEED) 2>&1

# test-pairs tries a few pairs of mistakes. With a seed, the test tries them all, and some triples.
all-pairs: $(BUILD)/tests/pairs_test $(BUILD)/pathgrade
	@PATHGRADE=$(abspath $(BUILD)/pathgrade) $< 1 2>&1

# The same for test-properties, which then tries the whole corpus.
all-properties: $(BUILD)/tests/properties_test $(BUILD)/pathgrade
	@PATHGRADE=$(abspath $(BUILD)/pathgrade) $< $(or $(SEED),1) 2>&1

clang-%: $(BUILD)/tests/%_test $(BUILD)/pathgrade
	@PATHGRADE=$(abspath $(BUILD)/pathgrade) PATHGRADE_CC=clang $< 2>&1

with-clang: clang-corpus clang-marks clang-behaviour clang-shares clang-processes

test-seeds:
	@$(MAKE) -s -j$(JOBS) test-programs
	@$(MAKE) -s -j$(JOBS) -k -Otarget with-clang $(OTHER_SEEDS:%=seed-%)

sanitize:
	@ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 G_SLICE=always-malloc $(MAKE) -s test test-more \
	    BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g' \
	    SANITIZERS='-fsanitize=address,undefined -fno-sanitize-recover=all'

FUZZERS = $(patsubst tests/fuzz/%.c,%,$(wildcard tests/fuzz/*.c))
FUZZ_SECONDS ?= 300

$(BUILD)/tests/fuzz/%: $(BUILD)/tests/fuzz/%.o $(BUILD)/core.a
	$(CC) $(SANITIZERS) -fsanitize=fuzzer -o $@ $^ $(GRADER_LIBS)

fuzz-%: $(BUILD)/tests/fuzz/%
	@mkdir -p $(BUILD)/corpus/$*
	@G_SLICE=always-malloc $< -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=20 \
	    -rss_limit_mb=2048 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
	    -artifact_prefix=$(BUILD)/$*- $(BUILD)/corpus/$* $(SEEDS_$*) 2>$(BUILD)/$*.log \
	    || { tail -n 60 $(BUILD)/$*.log; exit 1; }
	@echo "fuzz $*: $$(sed -n 's/.*number_of_executed_units: *//p' $(BUILD)/$*.log) inputs, no fault"

SEEDS_scenario = scenarios
SEEDS_course = exercises
SEEDS_answers = reference
SEEDS_memcheck_log = tests/data
SEEDS_map = tests/data
SEEDS_gradebook = tests/data

fuzz:
	@$(MAKE) -s -j$(JOBS) $(FUZZERS:%=fuzz-%) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g' \
	    SANITIZERS='-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'

$(BUILD)/tests/bench/judge: $(BUILD)/tests/bench/judge.o $(BUILD)/core.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(GRADER_LIBS)

bench: $(BUILD)/pathgrade $(BUILD)/tests/bench/judge
	@tests/bench/bench.sh $(BUILD) $(PARTS)

# Programs that are wrong or untidy on purpose are data, and are not linted.
TEACHING_SOURCES = $(wildcard exercises/*.c exercises/tests/*.c reference/*.c \
    $(addprefix docs/examples/*/,exercises/*.c exercises/tests/*.c reference/*.c reference/tests/*.c))
TEACHING_INCLUDES = $(addprefix -I,exercises/include exercises/tests grader/templates docs/examples/programs/exercises \
    $(wildcard docs/examples/*/exercises/include))
TEST_SOURCES = $(wildcard tests/*.c tests/support/*.c tests/fuzz/*.c tests/bench/*.c)
OWN_SOURCES = $(wildcard grader/*/*.c grader/*/*/*.c) $(TEST_SOURCES) $(TEACHING_SOURCES)
OWN_HEADERS = $(wildcard grader/*/*.h grader/*/*/*.h tests/support/*.h exercises/*/*.h docs/examples/*/exercises/*/*.h)

$(BUILD)/tidy/%.ok: %.c $(OWN_HEADERS) .clang-tidy
	@clang-tidy --quiet $< -- $(GRADER_FLAGS) -Itests -I. $(TEACHING_INCLUDES) 2>/dev/null
	@mkdir -p $(@D) && touch $@

lint:
	clang-format --dry-run --Werror $(OWN_SOURCES) $(OWN_HEADERS)
	pyflakes3 $(wildcard grader/*/*.py tests/*/*.py)
	shellcheck .ci/run $(wildcard grader/*.sh grader/*/*.sh grader/*/*.bash tests/*.sh tests/*/*.sh)
	$(CC) -std=gnu11 -fsyntax-only -Wall -Wextra -Werror $(TEACHING_INCLUDES) $(TEACHING_SOURCES)
	$(MAKE) -s -j$(JOBS) BUILD=$(BUILD)/strict WERROR=-Werror test-programs
	tests/structure.sh $(BUILD)/strict
	$(MAKE) -s -j$(JOBS) -k $(OWN_SOURCES:%.c=$(BUILD)/tidy/%.ok)

# The pages: tested in headless Chromium and Firefox, and checked by eslint and tsc.
.PHONY: setup-browser test-browser lint-browser
BROWSERS ?= chromium firefox
NODE_PROGRAMS = tests/browser/node_modules/.bin

setup-browser:
	@sh grader/setup.sh browser
	cd tests/browser && npm ci --no-audit --no-fund

test-browser: $(BUILD)/pathgrade
	for browser in $(BROWSERS); do \
	    BROWSER=$$browser PATHGRADE=$(abspath $<) node --test tests/browser/*.test.js || exit; \
	done

lint-browser:
	$(NODE_PROGRAMS)/eslint -c tests/browser/eslint.config.js grader/web/*.js tests/browser/*.js
	$(NODE_PROGRAMS)/tsc -p grader/web

# The commit that was last released.
COMMIT ?= 68f5c8d

.PHONY: test-same test-guards test-cluster test-machines
test-machines: $(BUILD)/pathgrade
	tests/machines.sh $< $(PARTS)

test-same: $(BUILD)/pathgrade
	tests/same_as.sh $< $(COMMIT)

test-guards:
	tests/guards.sh

test-cluster: $(BUILD)/pathgrade
	@sh grader/setup.sh cluster
	tests/cluster.sh $<
