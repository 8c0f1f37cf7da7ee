/* What the machine allows the grader, and how long to bear with its passing faults. */
#pragma once

#include "base/error.h"

typedef struct {
    int pauses;
} Retry;

/* Call it after a failure that may pass. It waits, longer each time, or says to give up. */
bool retry_wait(Retry *retry);

/* Takes all the processes and descriptors that the hard limits allow. Call it before any thread. */
void machine_prepare(void);

/* How many exercises can be in hand at once under the user's limits; at least 1. */
int machine_most_workers(void);

/* Whether a child can really be given this much, so that running out of it is the code's doing. */
bool machine_allows_memory(long megabytes);
bool machine_allows_stack(long megabytes);

/* Adds the limits that are low enough to be its cause to an error of ours. Returns false. */
bool machine_name_limits(GError **error);

/* A container or a cluster may allow fewer than there are. */
int machine_cores(void);
