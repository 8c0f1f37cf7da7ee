/* Hundreds of edits in one build. Each site tests a number that the harness sets for each case:
 *
 *     if (pathgrade_edit == 7) { i <= n } else { i < n }
 *
 * So an edit costs the compiler one statement, and not the whole file. */
#pragma once

#include "experiment/edit.h"

/* The edit at index i has the number i + 1, and 0 is the file as it stands. */
GBytes *switchboard_source(const Outline *outline, const GPtrArray *edits);

/* Removes each edit that the compiler's errors point at. Returns whether there was one. */
bool switchboard_drop_refused(GPtrArray *edits, const char *errors);
