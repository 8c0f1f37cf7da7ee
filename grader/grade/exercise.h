/* Takes one exercise from its source file to its score and findings. */
#pragma once

#include "kinds/solver.h"
#include "run/runner.h"

/* What the exercises of one submission share while they are graded side by side. */
typedef struct {
    const Grading *grading;
    const Workspace *workspace;
    int exercise_count;
    GAsyncQueue *processors; /* holds a native Runner for each that is free */
    GMutex memcheck_lock;
    Runner *memcheck; /* NULL when memory is not checked */
    GMutex reference_lock;
    Solver *reference; /* NULL unless replays are wanted */
} SharedTools;

/* A failure of ours becomes the result's status. It is an error only if the course is at fault, or
 * its reference cannot be run. */
bool exercise_grade(SharedTools *shared, ExerciseResult *result, GError **error);
