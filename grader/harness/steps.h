/* Counts the basic blocks that student code runs. Unlike the clock, the count is the same on a busy
 * machine and an idle one. */
#pragma once

#include "harness/state.h"

void steps_begin_call(const PlanCase *plan);

/* Logs the count, and stops counting. */
void steps_end_call(void);
