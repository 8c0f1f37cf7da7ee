.PHONY: grade setup

grade:
	@pathgrade grade exercises --reuse

setup:
	@sh .ci/install-pathgrade
