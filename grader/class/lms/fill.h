/* Puts a class's scores into the instructor's gradebook. */
#pragma once

#include "class/lms/match.h"

/* The sheet to upload, with only the lines that were filled and the columns that they need. `sent`
 * remembers our grades from run to run. Whoever is left out adds a line to `remarks`. */
GString *gradebook_fill(const GradebookRequest *request, const Matches *matches, int max_score,
                        json_t *sent, GPtrArray *remarks);
