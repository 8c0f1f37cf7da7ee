/* Waits for a child of the harness, and kills it at a limit of time.
 *
 * Only time that the child chose to spend is counted: on a processor, or asleep. Time spent
 * waiting for a busy machine is not, so load cannot turn a pass into a time-out. */
#pragma once

#include "run/plan.h"

typedef struct {
    int control_fd;
    int log_fd;
    const Job *job;
    bool memcheck;
    long spent_before_ms; /* by this exercise */
} TimedChild;

typedef struct {
    int status;   /* the exit status, or minus the signal */
    Ending limit; /* END_NONE unless the child was killed at one */
    int amount;   /* of that limit, in ms or MB */
    long spent_ms;
    int user_ms;
    bool was_stopped; /* by a signal, for some of that time */
} ChildEnd;

/* Returns false if the harness failed, which is never the student's doing. */
bool time_child(const TimedChild *timed, ChildEnd *end);
