/* Makes sure that no process and no temporary file outlives a run. */
#pragma once

#include "run/sandbox.h"

typedef struct {
    char *scratch;   /* In the worker: a new folder for all it makes. NULL in the supervisor. */
    int status;      /* In the supervisor: the worker's exit status. */
    int interrupted; /* In the supervisor: the signal, such as Ctrl-C's, that ended the run. */
} Supervision;

/* Returns twice, as fork does. The worker returns at once. The supervisor returns when the worker
 * has ended or a signal has come, and everything is gone. A worker that crashes is an error. */
bool supervisor_fork(const Sandbox *sandbox, Supervision *supervision, GError **error);
