/* Deadlines: which attempt counts, how late it is, and what that costs. */
#pragma once

#include "class/row.h"

typedef struct {
    gint64 due;     /* 0 if there is none */
    double penalty; /* in points, for each day or hour begun */
    double floor;   /* in points */
    bool by_the_hour;
    int slack_seconds;
    int grace_days;
    bool due_has_zone;   /* It was written with its offset. */
    bool zone_is_stated; /* by the course, and not taken from a machine */
    bool is_left_to_lms; /* which charges by the latest attempt */
} Deadline;

/* The course's own, for a submission that can score so much. */
Deadline deadline_of(const Course *course, int max_score);

/* The deadline, with an extension or a date that the LMS has `granted`. 0 if there is none. */
gint64 lateness_due_for(const Override *override, gint64 due, gint64 granted);
gint64 row_due(const Row *row, Deadline deadline);

/* Takes the latest attempt that is on time, else the latest, and works out how late it is. Where
 * there are grace days to spend, it always takes the latest. */
void row_choose_handin(Row *row, Deadline deadline);

/* Spends the row's grace days, and sets the penalty on a score of `earned`. */
void row_charge_lateness(Row *row, Deadline deadline, double earned);
