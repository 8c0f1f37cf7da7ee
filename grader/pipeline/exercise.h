/* Takes one exercise from its source file to its score and findings. */
#ifndef PIPELINE_EXERCISE_H
#define PIPELINE_EXERCISE_H

#include "pipeline/attempt.h"

/* What the exercises of one submission share while they are graded side by side. */
typedef struct {
    const Grading *grading;
    const Workspace *workspace;
    GAsyncQueue *processors; /* holds a token for each that is free */
    GMutex memcheck_lock;
    Runner *memcheck; /* NULL when memory is not checked */
} Shared;

/* A failure of ours becomes the result's status. It is an error only if the course is at fault. */
bool exercise_grade(Shared *shared, ExerciseResult *result, GError **error);

#endif
