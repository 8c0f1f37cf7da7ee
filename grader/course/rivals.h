/* Whether a course can tell a wrong program from a right one. */
#pragma once

#include "base/checklist.h"
#include "grade/grade.h"

/* Warns of each exercise whose cases are all passed by the reference for another. */
bool check_searches_differ(const Grading *grading, GPtrArray *checklist, GError **error);

/* Each program under reference/wrong/ must compile, and lose points. */
bool check_wrong_programs(const Grading *grading, GPtrArray *checklist, GError **error);
