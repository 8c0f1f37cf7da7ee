/* Checks a course for its author. Loading it has already checked each `expect`, and the key. */
#ifndef PIPELINE_VERIFY_H
#define PIPELINE_VERIFY_H

#include "model/checklist.h"
#include "pipeline/grade.h"

/* Refuses a scenario that pins an order which no correct search can take. */
bool verify_pinned_orders(const GPtrArray *scenarios, GError **error);

bool verify_course(const Grading *grading, GPtrArray *checklist, GError **error);

#endif
