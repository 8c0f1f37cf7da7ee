/* mark/ turns evidence into points. Start here, with "Points" in docs/judging.md beside you.
 *
 *     Evidence ─┬─ rubric.c ─▶ a bill of charges ─┬─▶ each criterion's score
 *      prices  ─┤                                 └─▶ each finding's loss
 *               └─ shares.c ──────────────────────────▶ each criterion's score
 *
 *     rubric.c    what each cause costs, and what causes cost together
 *     failures.c  what a set of failed cases costs, whatever caused them
 *     shares.c    points in proportion to the cases passed
 *     prices.c    the figures
 *
 * It runs no code and reads no source. So the same behaviour gets the same mark, and a stored
 * result can be marked under new prices. */
#pragma once

#include "model/result.h"

/* Sets each criterion's maximum, with no points earned yet. */
void mark_begin(ExerciseResult *result, bool memory_is_graded);

/* Sets the scores, the status and each finding's loss, whatever they were before. The dearest
 * finding comes first. A result from before evidence was stored keeps the marks that it has. */
void mark_exercise(ExerciseResult *result);

/* Marks each of its exercises. */
void mark_result(Result *result);
