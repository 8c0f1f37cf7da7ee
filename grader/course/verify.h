/* Checks a course for its author. Loading it has already checked each `expect`, and the key. */
#pragma once

#include "run/grading.h"

bool verify_course(const Grading *grading, GPtrArray *checklist, GError **error);
