/* From verdicts to points. */
#pragma once

#include "model/result.h"

/* Sets each criterion's maximum, with no points earned yet. */
void score_begin(ExerciseResult *result, bool memory_is_graded);

/* Scores the judged cases by the share that pass, which a rubric then replaces. They are listed so
 * those of one scenario stand together, and sets the status. Hidden scenarios are listed by name
 * only for staff. */
void score_cases(ExerciseResult *result, const GPtrArray *cases, bool staff);

/* Whether the grader measures how this exercise's steps grow. */
bool score_measures_growth(const Exercise *exercise);

/* Linear work, with or without a logarithm, is well below this power, and a scan is well above. */
#define MOST_GROWTH 1.5

/* Whether the case's memory verdict counts: the code solved it, or made an invalid access. */
bool score_counts_memory(const Exercise *exercise, const Case *run);
