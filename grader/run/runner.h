/* A running harness, native or under valgrind. One thread at a time may use it. */
#pragma once

#include "run/plan.h"
#include "run/workspace.h"

typedef struct Runner Runner;

typedef enum {
    RUN_NATIVE,
    RUN_MEMCHECK,
    RUN_ORIGINS /* memcheck, and where each uninitialised value comes from: slower */
} RunMode;

/* Returns at once: valgrind starts up while the caller does other things. */
Runner *runner_start(const Workspace *workspace, RunMode mode);
void runner_stop(Runner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runner, runner_stop)

/* Runs the job's cases in one new child, until one ends it. Returns a trace for each case that was
 * begun, and at least one. `spent_ms` is the exercise's running total, and is limited too.
 *
 * A run that something else may have ended is made again, in a new harness if need be. If that
 * keeps happening, it is an error. */
GPtrArray *runner_run(Runner *runner, const Job *job, long *spent_ms, GError **error);

/* Gives the first such error since the last call, for a caller that went on without the run.
 * Returns true if there was none. */
bool runner_take_failure(Runner *runner, GError **error);

/* Valgrind's version, once it has run a job; else NULL. */
const char *runner_valgrind_version(const Runner *runner);
