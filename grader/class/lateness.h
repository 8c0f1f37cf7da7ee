/* Deadlines, penalties and overrides: from a graded score to the score of record. */
#pragma once

#include "model/row.h"

typedef struct {
    gint64 due;     /* 0 if there is none */
    double penalty; /* in points, for each day begun */
} Deadline;

/* Takes the latest attempt that is on time, else the latest, and works out how late it is. */
void row_choose_handin(Row *row, Deadline deadline);

void row_settle_score(Row *row, Deadline deadline);
