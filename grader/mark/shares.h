/* Points in proportion to what was passed. */
#pragma once

#include "mark/failures.h"

/* The share of the cases, by weight, in which no failure is put down to these causes. Hidden cases
 * that are left out count as passed. */
double share_passed(Cases cases, const GPtrArray *ids);

/* A share of so many points, rounded down. */
int points_in_share(int points, double share);

/* `scoring: proportional`, and `scoring: all-or-nothing`. */
void mark_by_shares(ExerciseResult *result);
