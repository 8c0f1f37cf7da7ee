/* From a graded score to the score of record, and how that is told to the student. */
#pragma once

#include "class/lateness.h"
#include "class/store.h"

/* Adds the marks given by hand and the adjustments, and takes off for lateness. Sets the row's
 * score, its account and its feedback. */
void row_settle_score(Row *row, const Course *course, const Store *store, Deadline deadline,
                      int max_score);
