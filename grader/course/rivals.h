/* Whether a course can tell a wrong program from a right one. */
#pragma once

#include "run/grading.h"

/* Each program under reference/wrong/ must compile, and lose points. */
bool check_wrong_programs(const Grading *grading, GPtrArray *checklist, GError **error);
