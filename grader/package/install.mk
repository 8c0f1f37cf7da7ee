# Installing and packaging.

.PHONY: install install-student install-staff uninstall dist deb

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

# The whole course, the example courses, and the source that a Gradescope bundle is built from.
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
