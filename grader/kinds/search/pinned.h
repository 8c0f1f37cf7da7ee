/* Checks the orders of visits that a scenario's `expect` demands. */
#pragma once

#include "model/course.h"

/* Refuses a scenario that pins an order which no correct search can take. */
bool verify_pinned_orders(const Course *course, const GPtrArray *scenarios, GError **error);

/* Also warns of a tie, which would make it unfair. */
void check_pinned(const Scenario *scenario, const Exercise *search, GPtrArray *list);
