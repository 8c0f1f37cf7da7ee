# Installing and packaging.

.PHONY: install install-student install-staff uninstall dist deb portable solutions

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*PATHGRADE_VERSION "\(.*\)"/\1/p' grader/base/version.h)

PROGRAM = $(DESTDIR)$(PREFIX)/bin/pathgrade
SHARE = $(DESTDIR)$(PREFIX)/share
MANUAL = $(SHARE)/man/man1/pathgrade.1
COMPLETION = $(SHARE)/bash-completion/completions/pathgrade

# Copies folders with modes that do not depend on the umask.
install_tree = find $(1) -type f ! -name '.*' -exec sh -c \
    'for file; do install -D -m "$$([ -x "$$file" ] && echo 755 || echo 644)" "$$file" "$$0/$$file" || exit; done' \
    "$(2)" {} +

install: install-student install-staff

# No solution, key or hidden scenario: the course is what `handout` gives students.
install-student: $(BUILD)/pathgrade
	install -D -m 755 $< "$(PROGRAM)"
	install -D -m 644 grader/package/pathgrade.1 "$(MANUAL)"
	install -D -m 644 grader/package/completion.bash "$(COMPLETION)"
	install -D -m 755 grader/package/slurm-array.sh "$(SHARE)/pathgrade/slurm-array.sh"
	$(call install_tree,README.md $(filter-out docs/examples,$(wildcard docs/*)),$(SHARE)/doc/pathgrade)
	work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && $< handout "$$work/course" --course . >/dev/null && \
	    share=$$(realpath -m "$(SHARE)") && cd "$$work/course" && \
	    $(call install_tree,exercises scenarios,$$share/pathgrade/students)

# The whole course, the example courses, and the source that a host's bundle is built from.
install-staff:
	$(call install_tree,exercises scenarios reference grader docs/examples Makefile,$(SHARE)/pathgrade/staff)

uninstall:
	rm -f "$(PROGRAM)" "$(MANUAL)" "$(COMPLETION)"
	rm -rf "$(SHARE)/pathgrade" "$(SHARE)/doc/pathgrade"

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=pathgrade-$(VERSION)/ -o $(BUILD)/pathgrade-$(VERSION).tar.gz HEAD

deb: $(BUILD)/pathgrade
	rm -rf $(BUILD)/deb
	$(MAKE) -s install-student PREFIX=/usr DESTDIR=$(abspath $(BUILD))/deb/pathgrade
	$(MAKE) -s install-staff PREFIX=/usr DESTDIR=$(abspath $(BUILD))/deb/pathgrade-staff
	sh grader/package/deb.sh $(BUILD) $(VERSION)

# For students on any release and either processor: the source, with the solutions already compiled.
PROCESSORS = x86_64 aarch64
PORTABLE = pathgrade-$(VERSION)-portable

solutions: $(addprefix $(BUILD)/,$(BLOCKS:%=harness/reference/%.o) $(patsubst %,solutions/%.o,$(BLOCKS) $(SEARCHES)))

portable: $(BUILD)/pathgrade $(BUILD)/solutions/sums
	sh grader/setup.sh portable
	rm -rf $(BUILD)/$(PORTABLE) $(BUILD)/course
	$< handout $(BUILD)/course --course . >/dev/null
	for processor in $(PROCESSORS); do \
	    $(MAKE) -s solutions BUILD=$(BUILD)/$(PORTABLE)/prebuilt/$$processor CC=$$processor-linux-gnu-gcc || exit; \
	done
	cp $(BUILD)/solutions/sums $(BUILD)/$(PORTABLE)/prebuilt
	$(call install_tree,Makefile README.md grader $(filter-out docs/examples,$(wildcard docs/*)),$(BUILD)/$(PORTABLE))
	mv $(BUILD)/course/exercises $(BUILD)/course/scenarios $(BUILD)/$(PORTABLE)
	tar -czf $(BUILD)/$(PORTABLE).tar.gz --owner=0 --group=0 -C $(BUILD) $(PORTABLE)
	rm -r $(BUILD)/$(PORTABLE) $(BUILD)/course
	$(call step,Writing $(BUILD)/$(PORTABLE).tar.gz)
