/* Checks the orders of visits that a scenario's `expect` demands. */
#pragma once

#include "model/course.h"

/* Refuses a scenario that pins an order which no correct search can take. With a checklist, it
 * lists that there instead, and also warns of a tie, which would make the order unfair. */
bool check_pinned_order(const Exercise *search, const Scenario *scenario, GPtrArray *checklist,
                        GError **error);
