#include "class/record.h"

#include "base/each.h"
#include "base/text.h"
#include "model/lessons.h"
#include "report/notes.h"
#include "report/text_parts.h"

#include <math.h>

static G_GNUC_PRINTF(3, 4) void account(Row *row, double points, const char *format, ...) {
    g_autofree char *amount = text_points(fabs(points));
    g_autofree char *what = TEXT_FROM_ARGUMENTS(format);
    texts_add(row->recorded.steps, "%s%s %s", points < 0 ? "-" : "+", amount, what);
}

static double add_hand_marks(Row *row, const Course *course) {
    double sum = 0;

    for (guint i = 0; i < course->by_hand->len; i++) {
        const HandItem *item = g_ptr_array_index(course->by_hand, i);
        if (row->by_hand != NULL && !isnan(row->by_hand[i])) {
            sum += row->by_hand[i];
            account(row, row->by_hand[i], "for %s, out of %d", item->name, item->points);
        } else if (row->status != ROW_EMPTY) {
            row->status = ROW_PROVISIONAL;
            texts_add(row->recorded.steps, "%s is not marked yet", item->name);
        }
    }
    return sum;
}

static void add_adjustments(Row *row) {
    const GPtrArray *adjustments = row->override != NULL ? row->override->adjustments : NULL;
    FOR_EACH (Adjustment, adjustment, adjustments) {
        const char *exercise = adjustment->exercise != NULL ? adjustment->exercise : "";
        const char *reason = adjustment->reason;
        row->adjust += adjustment->points;
        if (adjustment->points != 0) {
            account(row, adjustment->points, "from the course staff%s%s%s%s",
                    exercise[0] != '\0' ? ", for " : "", exercise, reason[0] != '\0' ? ": " : "",
                    reason);
        }
    }
}

static void add_comments(Row *row) {
    const GPtrArray *adjustments = row->override != NULL ? row->override->adjustments : NULL;
    FOR_EACH (Adjustment, adjustment, adjustments) {
        bool is_of_one = adjustment->exercise != NULL;
        if (adjustment->reason[0] != '\0') {
            texts_add(row->notes, "override: %s", adjustment->reason);
        }
        if (adjustment->comment[0] != '\0') {
            texts_add(row->recorded.comments, "%s%s%s", is_of_one ? adjustment->exercise : "",
                      is_of_one ? ": " : "", adjustment->comment);
        }
    }
}

static void add_lateness(Row *row, Deadline deadline, double earned) {
    row_charge_lateness(row, deadline, earned);

    if (row->lateness.grace_spent > 0) {
        texts_add(row->recorded.steps, "%d grace day%s spent on lateness, and %d left",
                  row->lateness.grace_spent, text_plural(row->lateness.grace_spent),
                  row->lateness.grace_left - row->lateness.grace_spent);
    }
    if (row->lateness.penalty > 0) {
        bool is_capped = row->lateness.penalty < deadline.penalty * row->lateness.units_charged;
        account(row, -row->lateness.penalty, "for %d %s%s late%s", row->lateness.units_charged,
                deadline.by_the_hour ? "hour" : "day", text_plural(row->lateness.units_charged),
                is_capped ? ", the most that it can cost" : "");
    }
}

static void add_exercise_feedback(Row *row, const ExerciseResult *graded) {
    const Exercise *exercise = graded->exercise;
    g_autoptr(GPtrArray) causes = exercise_causes(graded);
    g_autoptr(GPtrArray) headlines = texts_new();
    FOR_EACH (Cause, cause, causes) {
        g_autofree char *loss = loss_as_text(cause->points_lost);
        texts_add(headlines, "%s%s", loss, lesson_for(exercise->course, cause->id)->headline);
    }

    g_autofree char *list = text_joined(headlines, "; ");
    texts_add(row->feedback, "%s %d/%d%s%s", exercise->name, exercise_result_score(graded),
              exercise_points(exercise), causes->len > 0 ? ": " : "", list);
}

static void write_feedback(Row *row) {
    const Result *result = row->result;
    g_autofree char *score = recorded_score_as_text(&row->recorded);
    texts_add(row->feedback, "Recorded score: %s", score);

    if (result != NULL && result_score(result) != SCORE_UNKNOWN) {
        FOR_EACH (ExerciseResult, graded, result->exercises) {
            add_exercise_feedback(row, graded);
        }
    }
    if (result != NULL && result->quiz.marked) {
        texts_add(row->feedback, "quiz %d/%d", result->quiz.score, result->course->quiz_points);
    }

    texts_add_all(row->feedback, row->recorded.steps);
    texts_add_all(row->feedback, row->recorded.comments);
}

void row_settle_score(Row *row, const Course *course, Deadline deadline, int max_score) {
    const Override *override = row->override;
    row->recorded.max_score = max_score;
    add_comments(row);

    if (override != NULL && !isnan(override->score)) {
        row->recorded.score = override->score;
        row->status = ROW_OVERRIDDEN;
        texts_add(row->recorded.steps, "the course staff set the score: %s",
                  ((const Adjustment *)g_ptr_array_index(override->adjustments, 0))->reason);
    } else if (row->result != NULL && row->status != ROW_ERROR) {
        /* The adjustment comes last, or a floor on the penalty would swallow it. */
        double earned = result_score(row->result) + add_hand_marks(row, course);
        add_lateness(row, deadline, earned);
        add_adjustments(row);
        row->recorded.score = fmax(earned - row->lateness.penalty + row->adjust, 0);
    }

    if (!isnan(row->recorded.score)) {
        write_feedback(row);
    }
}
