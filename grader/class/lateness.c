#include "class/lateness.h"

#include "base/moment.h"
#include "base/text.h"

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
                      .grace_days = late->grace_days,
                      .due_has_zone =
                          course->assignment != NULL && course->assignment->due_has_zone,
                      .zone_is_stated = course->timezone != NULL};
}

gint64 lateness_due_for(const Override *override, gint64 due, gint64 granted) {
    if (override != NULL && (override->never_late || override->due != 0)) {
        return override->never_late ? 0 : MAX(override->due, granted == NEVER_DUE ? 0 : granted);
    }
    if (due == 0 || due == NEVER_DUE || granted == NEVER_DUE) {
        return 0;
    }
    return MAX(moment_add_days(due, override != NULL ? override->extra_days : 0), granted);
}

gint64 row_due(const Row *row, Deadline deadline) {
    gint64 own = row->student->own_due;
    return lateness_due_for(row->override, own != 0 ? own : deadline.due, row->lateness.granted);
}

/* A day in which the clocks change has 23 or 25 hours. */
static int days_begun(gint64 due, gint64 time) {
    int days = (int)MAX((time - due) / SECONDS_IN_A_DAY - 1, 0);
    while (moment_add_days(due, days) < time) {
        days++;
    }
    return days;
}

/* Whether the count of days might be another in the zone that the work's time is written in. */
static bool zone_is_in_doubt(const Row *row, Deadline deadline) {
    const Lateness *lateness = &row->lateness;
    gint64 time = lateness->submitted - deadline.slack_seconds;
    int shift = row->handin->offset - moment_offset_at(time);

    if (deadline.zone_is_stated || row->handin->offset == 0 || shift == 0 ||
        lateness->submitted != row->handin->time) {
        return false;
    }
    if (deadline.due_has_zone) {
        bool clocks_may_change = time - deadline.due > SECONDS_IN_A_DAY - SECONDS_IN_AN_HOUR;
        return clocks_may_change &&
               days_begun(lateness->due, time - SECONDS_IN_AN_HOUR) != lateness->days;
    }
    return lateness->days > 0 || time + shift > lateness->due;
}

static void count_days(Row *row, Deadline deadline) {
    Lateness *lateness = &row->lateness;
    const Override *override = row->override;
    bool matters = deadline.penalty > 0 || deadline.grace_days > 0;

    if (override != NULL && override->days_late >= 0) {
        lateness->days = override->days_late;
    } else if (lateness->due != 0 && lateness->submitted != 0) {
        lateness->days = days_begun(lateness->due, lateness->submitted - deadline.slack_seconds);
        if (matters && zone_is_in_doubt(row, deadline)) {
            lateness->days = 0;
            texts_add(row->holds,
                      "the work's time is not written in the zone %s, so its lateness is not "
                      "known. Give \"timezone\" in course.yaml",
                      moment_zone_name());
        }
    } else if (row->handin->flagged_late && !(override != NULL && override->never_late)) {
        lateness->is_late = true;
        if (matters) {
            texts_add(row->holds, "Canvas marks it late, and does not say by how much. Use "
                                  "\"pathgrade canvas pull\", or give \"days_late\", or "
                                  "\"submitted\" and a due date, in their override");
        }
    }
    lateness->is_late |= lateness->days > 0;
}

void row_choose_handin(Row *row, Deadline deadline) {
    Lateness *lateness = &row->lateness;
    lateness->due = row_due(row, deadline);
    gint64 due = lateness->due + deadline.slack_seconds;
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
    row->handin = lateness->due != 0 && on_time != NULL && deadline.grace_days == 0 &&
                          !deadline.is_left_to_lms
                      ? on_time
                      : latest;
    if (row->student->handins->len > 1) {
        g_autofree char *time = moment_text(row->handin->time);
        texts_add(row->notes, "of %u attempts, the latest with files%s was taken: %s",
                  row->student->handins->len, row->handin != latest ? " before the deadline" : "",
                  time);
    }
    lateness->submitted = row->handin->time != 0 ? row->handin->time : lateness->submitted;
    if (row->override != NULL && row->override->submitted != 0) {
        lateness->submitted = row->override->submitted;
    }
    count_days(row, deadline);
}

static int hours_beyond_grace(const Row *row, Deadline deadline) {
    const Lateness *lateness = &row->lateness;
    if (row->override != NULL && row->override->days_late >= 0) {
        return 24 * (lateness->days - lateness->grace_spent);
    }

    gint64 seconds = lateness->submitted - deadline.slack_seconds -
                     moment_add_days(lateness->due, lateness->grace_spent);
    return (int)MAX((seconds + SECONDS_IN_AN_HOUR - 1) / SECONDS_IN_AN_HOUR, 0);
}

void row_charge_lateness(Row *row, Deadline deadline, double earned) {
    Lateness *lateness = &row->lateness;
    if (lateness->days == 0 || row->status == ROW_EMPTY) {
        return;
    }

    int days = lateness->days;
    lateness->grace_spent = MIN(days, lateness->grace_left);
    lateness->units_charged =
        deadline.by_the_hour ? hours_beyond_grace(row, deadline) : days - lateness->grace_spent;
    lateness->penalty =
        fmin(deadline.penalty * lateness->units_charged, fmax(earned - deadline.floor, 0));
}
