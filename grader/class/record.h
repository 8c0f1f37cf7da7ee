/* From a graded score to the score of record, and how that is told to the student. */
#pragma once

#include "class/lateness.h"

/* Adds the marks given by hand and the adjustments, and takes off for lateness. Sets the row's
 * score, its account and its feedback. */
void row_settle_score(Row *row, const Course *course, Deadline deadline, int max_score);

/* Whether there is more to tell than the report of the code does. */
bool row_has_record(const Row *row);

/* The reports are of the code alone, and are kept when a deadline or an override changes. These
 * put the record into them, in place of any earlier one. */
char *record_in_text(const char *report, const Row *row, int max_score);
char *record_in_page(const char *report, const Row *row, int max_score);
char *record_in_json(const char *report, const Row *row, int max_score);

/* The record alone. */
char *record_as_text(const Row *row, int max_score);
