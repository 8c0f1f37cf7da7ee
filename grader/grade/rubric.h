/* Marks an exercise from its findings alone, so that a change of prices runs no code. */
#pragma once

#include "model/result.h"

/* Sets each finding's points_lost and each criterion's score, and puts the dearest finding first.
 */
void rubric_mark(ExerciseResult *result);
