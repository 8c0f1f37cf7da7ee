/* Runs each case of the plan, and watches its memory. */
#pragma once

#include "harness/state.h"

void cases_open_first_record(void);
/* Runs those before `end` that have not run. Returns whether any are left that could be. */
bool cases_run(void (*run)(const PlanCase *plan), int end);
void cases_end(void); /* What memcheck says after this is nobody's fault. */
void case_measure(void (*call)(const PlanCase *plan), const PlanCase *plan);

/* The parts of that, for a whole program. The last makes what is lost so far nobody's fault. */
void case_run_once(void (*call)(const PlanCase *plan), const PlanCase *plan);
void case_check_leaks(void);
void case_forgive_leaks(void);

/* An uninitialised local then reads the same on every run, and no stale pointer hides a leak. */
void scrub_stack(void);
