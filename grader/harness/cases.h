/* Runs each case of the plan, and watches its memory. */
#pragma once

#include "harness/state.h"

void cases_open_first_record(void);
/* Runs those before `end` that have not run. Returns whether any are left that could be. */
bool cases_run(void (*run)(const PlanCase *plan), int end);
void case_measure(void (*call)(const PlanCase *plan), const PlanCase *plan);
