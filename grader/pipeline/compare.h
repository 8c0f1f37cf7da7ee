/* Runs every search on one scenario, and A* under each heuristic. */
#ifndef PIPELINE_COMPARE_H
#define PIPELINE_COMPARE_H

#include "model/comparison.h"
#include "pipeline/grade.h"

/* A NULL submission stands for the reference. */
bool compare_searches(const Grading *grading, const Submission *submission,
                      const Scenario *scenario, Comparison *comparison, GError **error);

#endif
