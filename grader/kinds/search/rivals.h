/* Whether a course can tell one search from another. */
#pragma once

#include "run/grading.h"

/* Warns of each exercise whose cases are all passed by the reference for another. */
bool check_searches_differ(const Grading *grading, GPtrArray *checklist, GError **error);
