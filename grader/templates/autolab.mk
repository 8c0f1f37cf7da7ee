# The scores must be the last line, so make itself prints nothing.
all:
	@tar -xf autograde.tar && exec sh pathgrade-lab/run.sh
