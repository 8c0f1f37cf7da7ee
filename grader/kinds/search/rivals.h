/* Whether a course can tell one search from another. */
#pragma once

#include "run/grading.h"

/* Warns of each other exercise whose cases are all passed by this one's reference. */
bool check_is_distinct(const Grading *grading, const Exercise *rival, GPtrArray *checklist,
                       GError **error);
