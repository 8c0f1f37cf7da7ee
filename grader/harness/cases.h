/* Runs each case of the plan, and watches its memory. */
#pragma once

#include "harness/state.h"

void cases_open_first_record(void);
void cases_run(void (*run)(const PlanCase *plan));
void case_measure(void (*call)(const PlanCase *plan), const PlanCase *plan);
