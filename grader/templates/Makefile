.PHONY: grade setup

grade:
	@pathgrade grade exercises

setup:
	@sh .ci/install-pathgrade
