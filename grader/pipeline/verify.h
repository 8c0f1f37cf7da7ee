/* Checks a course for its author. Loading it has already checked each `expect`, and the key. */
#ifndef PIPELINE_VERIFY_H
#define PIPELINE_VERIFY_H

#include "model/checklist.h"
#include "pipeline/grade.h"

bool verify_course(const Grading *grading, GPtrArray *checklist, GError **error);

#endif
