#include "class/lateness.h"

#include "base/moment.h"

static gint64 due_for(const Override *override, gint64 due) {
    if (override == NULL) {
        return due;
    }
    if (override->never_late || override->due != 0) {
        return override->due;
    }
    return due != 0 ? due + (gint64) override->extra_days * SECONDS_IN_A_DAY : 0;
}

static void count_days(Row *row, gint64 due) {
    const Override *override = row->override;
    const Handin *handin = row->handin;
    bool extended = override != NULL &&
                    (override->never_late || override->due != 0 || override->extra_days > 0);

    if (override != NULL && override->days_late >= 0) {
        row->days_late = override->days_late;
    } else if (due != 0 && handin->time > due) {
        row->days_late = (int)((handin->time - due + SECONDS_IN_A_DAY - 1) / SECONDS_IN_A_DAY);
    } else {
        /* Canvas says that work was late, and not by how much, so any extension excuses it. */
        row->late = handin->flagged_late && !extended;
    }
    row->late |= row->days_late > 0;
}

void row_choose_handin(Row *row, Deadline deadline) {
    gint64 due = due_for(row->override, deadline.due);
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
    row->handin = due != 0 && on_time != NULL ? on_time : latest;
    if (row->student->handins->len > 1) {
        g_autofree char *time = moment_text(row->handin->time);
        texts_add(row->notes, "of %u attempts, the latest with files%s was taken: %s",
                  row->student->handins->len, row->handin != latest ? " before the deadline" : "",
                  time);
    }
    count_days(row, due);
}

void row_settle_score(Row *row, Deadline deadline) {
    const Override *override = row->override;
    if (override != NULL && override->reason[0] != '\0') {
        texts_add(row->notes, "override: %s", override->reason);
    }
    if (override != NULL && !isnan(override->score)) {
        row->score = override->score;
        row->status = ROW_OVERRIDDEN;
    } else if (row->mark != NULL && row->status != ROW_ERROR) {
        row->penalty =
            row->late ? fmin(deadline.penalty * MAX(row->days_late, 1), row->mark->score) : 0;
        row->score = row->mark->score - row->penalty;
    }
}
