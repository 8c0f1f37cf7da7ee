/* For each kind of call, the loop over the plan's cases. */
#pragma once

#include "harness/state.h"

void searches_run(void *function);
void estimates_run(void *function);
void suite_run(void *main_function);

struct CMUnitTest;
void suite_run_tests(const struct CMUnitTest *tests, size_t count, int (*setup)(void **state),
                     int (*teardown)(void **state));
