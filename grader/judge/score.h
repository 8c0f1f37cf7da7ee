/* From verdicts to points. */
#pragma once

#include "model/result.h"

/* Sets each criterion's maximum, with no points earned yet. */
void score_begin(ExerciseResult *result, bool memory_is_graded);

/* Scores the judged cases, in which those of one scenario stand together, and sets the status.
 * Hidden scenarios are listed by name only for staff. */
void score_cases(ExerciseResult *result, const GPtrArray *cases, bool all_or_nothing, bool staff);

/* Whether the case's memory verdict counts: the code solved it, or made an invalid access. */
bool score_counts_memory(const Exercise *exercise, const Case *run);
