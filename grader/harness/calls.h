/* For each kind of call, the loop over the plan's cases. */
#pragma once

#include "harness/state.h"

void searches_run(void *function);
void estimates_run(void *function);
void programs_run(void *(*load)(const char *name));
void suite_run(void *main_function);
void offsets_run(void *(*load)(const char *name));
void containers_run(void *(*load)(const char *name));

/* What a whole program needs before the system-call filter is in place. */
bool programs_set_up(void);

/* Runs the plan's tests that are in this group. Returns whether more are wanted. */
struct CMUnitTest;
bool suite_run_tests(const struct CMUnitTest *tests, size_t count, int (*setup)(void **state),
                     int (*teardown)(void **state));

/* Puts a course's own building blocks in the place of the built-in ones. */
void blocks_take_from(void *object);
