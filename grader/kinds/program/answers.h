/* The answers that the course's reference gives. */
#pragma once

#include "kinds/program/bench.h"

/* Gives each case its answer and its usual steps. It is the course's error if the reference differs
 * from a written answer, or the validator does not take its output. */
bool cases_solve(Bench *bench, const GPtrArray *cases, GError **error);
