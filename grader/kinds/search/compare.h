/* Runs every search on one scenario, and the course's main one under each heuristic. */
#pragma once

#include "kinds/search/comparison.h"
#include "run/grading.h"

/* A NULL submission stands for the reference. The caller frees the comparison's rows. */
bool compare_searches(const Grading *grading, const Submission *submission,
                      const Scenario *scenario, Comparison *comparison, GError **error);
