/* Checks a course for its author. Loading it has already checked each `expect`, and the key. */
#pragma once

#include "base/checklist.h"
#include "grade/grade.h"

/* Refuses a scenario that pins an order which no correct search can take. */
bool verify_pinned_orders(const Course *course, const GPtrArray *scenarios, GError **error);

bool verify_course(const Grading *grading, GPtrArray *checklist, GError **error);
