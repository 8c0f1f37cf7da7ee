/* Points, as a pure function of a result and the course's prices. No code runs here, so a stored
 * result can be marked again. */
#pragma once

#include "model/result.h"

/* Sets each criterion's maximum, with no points earned yet. */
void score_begin(ExerciseResult *result, bool memory_is_graded);

/* Sets each criterion's score and each finding's loss, whatever they were before. */
void score_exercise(ExerciseResult *result);

/* rubric.c: one of the ways to do that. It puts the dearest finding first. */
void score_by_rubric(ExerciseResult *result);
