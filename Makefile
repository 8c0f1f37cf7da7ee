# make            build build/pathgrade
# make setup      install the Debian or Ubuntu packages that are missing
# make demo       grade an example submission that has a few typical mistakes
# make grade      grade exercises/
# make install    install under PREFIX and DESTDIR; also uninstall, dist and deb
# make test       run the tests; docs/architecture.md lists the other checks
# make bench      measure the speed

BUILD ?= build
CFLAGS ?= -O2 -g

.PHONY: all setup demo grade clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/pathgrade

# The packages must be there before anything is compiled, also under make -j.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

setup:
	@sh grader/setup.sh

demo: $(BUILD)/pathgrade
	@tests/example.sh $(BUILD)/example
	$< grade $(BUILD)/example --min-score 0

grade: $(BUILD)/pathgrade
	@$< grade exercises

clean:
	rm -rf $(BUILD)

include grader/build.mk
include grader/package/install.mk
-include tests/build.mk # A Gradescope bundle has no tests.
