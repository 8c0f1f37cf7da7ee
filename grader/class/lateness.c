#include "class/lateness.h"

#include "base/moment.h"

enum { SECONDS_IN_AN_HOUR = 60 * 60 };

static double points_of(Price price, int max_score) {
    return price.is_percentage ? price.amount * max_score / 100 : price.amount;
}

Deadline deadline_of(const Course *course, int max_score) {
    const LatePolicy *late = &course->late;
    return (Deadline){.due = course->assignment != NULL ? course->assignment->due : 0,
                      .penalty = points_of(late->penalty, max_score),
                      .floor = points_of(late->floor, max_score),
                      .by_the_hour = late->by_the_hour,
                      .slack_seconds = 60 * late->slack_minutes,
                      .grace_days = late->grace_days};
}

static gint64 due_for(const Override *override, gint64 due) {
    if (override == NULL) {
        return due;
    }
    if (override->never_late || override->due != 0) {
        return override->due;
    }
    return due != 0 ? moment_add_days(due, override->extra_days) : 0;
}

/* A day in which the clocks change has 23 or 25 hours. */
static int days_begun(gint64 due, gint64 time) {
    int days = (int)MAX((time - due) / SECONDS_IN_A_DAY - 1, 0);
    while (moment_add_days(due, days) < time) {
        days++;
    }
    return days;
}

static void count_days(Row *row, Deadline deadline) {
    const Override *override = row->override;
    bool extended = override != NULL &&
                    (override->never_late || override->due != 0 || override->extra_days > 0);

    if (override != NULL && override->days_late >= 0) {
        row->days_late = override->days_late;
    } else if (row->due != 0 && row->submitted != 0) {
        row->days_late = days_begun(row->due, row->submitted - deadline.slack_seconds);
    } else {
        /* Canvas says that work was late, and not by how much, so any extension excuses it. */
        row->late = row->handin->flagged_late && !extended;
    }
    row->late |= row->days_late > 0;
}

void row_choose_handin(Row *row, Deadline deadline) {
    row->due = due_for(row->override, deadline.due);
    gint64 due = row->due + deadline.slack_seconds;
    const Handin *latest = NULL;
    const Handin *on_time = NULL;
    bool any_files = false;

    FOR_EACH (Handin, handin, row->student->handins) {
        any_files |= handin->uploads->len > 0;
    }

    FOR_EACH (Handin, handin, row->student->handins) {
        if (any_files && handin->uploads->len == 0) {
            continue; /* It is only a comment. */
        }
        latest = latest == NULL || handin->time > latest->time ? handin : latest;
        if (handin->time <= due && (on_time == NULL || handin->time > on_time->time)) {
            on_time = handin;
        }
    }

    g_assert(latest != NULL);
    row->handin = row->due != 0 && on_time != NULL && deadline.grace_days == 0 ? on_time : latest;
    if (row->student->handins->len > 1) {
        g_autofree char *time = moment_text(row->handin->time);
        texts_add(row->notes, "of %u attempts, the latest with files%s was taken: %s",
                  row->student->handins->len, row->handin != latest ? " before the deadline" : "",
                  time);
    }
    row->submitted = row->handin->time != 0 ? row->handin->time : row->submitted;
    if (row->override != NULL && row->override->submitted != 0) {
        row->submitted = row->override->submitted;
    }
    count_days(row, deadline);
}

static int hours_beyond_grace(const Row *row, Deadline deadline) {
    if (row->days_late == 0) {
        return row->grace_spent == 0;
    }
    if (row->override != NULL && row->override->days_late >= 0) {
        return 24 * (row->days_late - row->grace_spent);
    }

    gint64 seconds =
        row->submitted - deadline.slack_seconds - moment_add_days(row->due, row->grace_spent);
    return (int)MAX((seconds + SECONDS_IN_AN_HOUR - 1) / SECONDS_IN_AN_HOUR, 0);
}

void row_charge_lateness(Row *row, Deadline deadline, double earned) {
    if (!row->late || row->status == ROW_EMPTY) {
        return;
    }

    int days = MAX(row->days_late, 1);
    row->grace_spent = MIN(days, row->grace_left);
    row->units_charged =
        deadline.by_the_hour ? hours_beyond_grace(row, deadline) : days - row->grace_spent;
    row->penalty = fmin(deadline.penalty * row->units_charged, fmax(earned - deadline.floor, 0));
}
