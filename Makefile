# make            build build/pathgrade; V=1 shows every command
# make setup      install the Debian or Ubuntu packages that are missing
# make demo       grade an example submission that has a few typical mistakes
# make grade      grade exercises/
# make install    install under PREFIX and DESTDIR; also uninstall, dist, deb and portable
# make test       run the tests; docs/architecture.md lists the other checks
# make bench      measure the speed

BUILD ?= build
CFLAGS ?= -O2 -g
JOBS ?= $(shell nproc)

.PHONY: all setup demo grade clean on-every-core
.DELETE_ON_ERROR:
.SECONDARY:

# $(call step,TEXT) in a recipe prints the text, once in a run. make -s prints nothing.
ifeq ($(V)$(findstring s,$(firstword -$(MAKEFLAGS))),)
.SILENT:
step = $(if $(filter $(subst $() ,_,$(1)),$(STEPS)),,$(eval STEPS += $(subst $() ,_,$(1)))$(info $(1)))
endif

all: $(BUILD)/pathgrade

# The packages must be there before anything is compiled, also under make -j.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

setup:
	V=$(V) sh grader/setup.sh

on-every-core:
	$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) all

demo: on-every-core
	$(call step,Grading an example that has a few typical mistakes)
	tests/example.sh $(BUILD)/example
	$(BUILD)/pathgrade grade $(BUILD)/example --min-score 0

grade: $(BUILD)/pathgrade
	$< grade exercises --reuse

clean:
	rm -rf $(BUILD)

include grader/build.mk
include grader/package/install.mk
-include tests/build.mk # A host's bundle has no tests.
