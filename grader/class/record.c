#include "class/record.h"

#include "base/each.h"
#include "base/text.h"
#include "class/history.h"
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

static int graded_score_of(const Result *result, const char *part) {
    FOR_EACH (ExerciseResult, graded, result->exercises) {
        if (g_strcmp0(graded->exercise->name, part) == 0) {
            return exercise_result_score(graded);
        }
    }
    return part != NULL ? result->quiz.score : result_score(result);
}

/* Returns what they add to the graded score. */
static double set_exercise_scores(Row *row) {
    const GPtrArray *adjustments = row->override != NULL ? row->override->adjustments : NULL;
    double sum = 0;

    FOR_EACH (Adjustment, adjustment, adjustments) {
        if (!isnan(adjustment->score)) {
            double change = adjustment->score - graded_score_of(row->result, adjustment->exercise);
            sum += change;
            account(row, change, "as the course staff set %s to %g%s%s", adjustment->exercise,
                    adjustment->score, adjustment->reason[0] != '\0' ? ": " : "",
                    adjustment->reason);
        }
    }
    return sum;
}

/* A person's decision rests on what they saw: the points on a score, and a mark on the work. */
static void check_decisions(Row *row, const Course *course, const Store *store) {
    const GPtrArray *adjustments = row->override != NULL ? row->override->adjustments : NULL;
    g_autofree char *work = store_work_digest(store, row->student->key);

    FOR_EACH (Adjustment, adjustment, adjustments) {
        const char *part = adjustment->exercise != NULL ? adjustment->exercise : "the whole";
        g_autofree char *decision =
            adjustment->line != NULL
                ? g_strdup_printf("the comment on %s", adjustment->line)
                : g_strdup_printf("the adjust of %+g for %s", adjustment->points, part);
        g_autofree char *score =
            g_strdup_printf("%d", graded_score_of(row->result, adjustment->exercise));
        if (adjustment->line != NULL) {
            history_check_basis(store, row, decision, adjustment->comment, "work", work);
        } else if (adjustment->points != 0) {
            history_check_basis(store, row, decision, adjustment->reason, "graded score", score);
        }
    }

    for (guint i = 0; row->by_hand != NULL && i < course->by_hand->len; i++) {
        const HandItem *item = g_ptr_array_index(course->by_hand, i);
        g_autofree char *decision =
            g_strdup_printf("the mark of %g for %s", row->by_hand[i], item->name);
        if (!isnan(row->by_hand[i])) {
            history_check_basis(store, row, decision, "", "work", work);
        }
    }
}

static void add_adjustments(Row *row) {
    const GPtrArray *adjustments = row->override != NULL ? row->override->adjustments : NULL;
    FOR_EACH (Adjustment, adjustment, adjustments) {
        const char *line = adjustment->line != NULL ? adjustment->line : "";
        const char *exercise = adjustment->exercise != NULL ? adjustment->exercise : line;
        const char *reason = adjustment->reason;
        row->adjust += adjustment->points;
        if (adjustment->points != 0) {
            account(row, adjustment->points, "from the course staff%s%s%s%s",
                    exercise[0] != '\0' ? ", for " : "", exercise, reason[0] != '\0' ? ": " : "",
                    reason);
        }
    }
}

static void add_comment(Row *row, const Adjustment *adjustment, const char *words) {
    const char *about = adjustment->line != NULL ? adjustment->line : adjustment->exercise;
    if (words[0] != '\0') {
        texts_add(row->recorded.comments, "%s%s%s", about != NULL ? about : "",
                  about != NULL ? ": " : "", words);
    }
}

static void add_comments(Row *row) {
    const GPtrArray *adjustments = row->override != NULL ? row->override->adjustments : NULL;

    FOR_EACH (Adjustment, adjustment, adjustments) {
        bool explains_points =
            adjustment->points != 0 ||
            !isnan(adjustment->exercise != NULL ? adjustment->score : row->override->score);
        if (adjustment->reason[0] != '\0') {
            texts_add(row->notes, "override: %s", adjustment->reason);
        }
        add_comment(row, adjustment, explains_points ? "" : adjustment->reason);
        add_comment(row, adjustment, adjustment->comment);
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

void row_settle_score(Row *row, const Course *course, const Store *store, Deadline deadline,
                      int max_score) {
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
        row->adjust = set_exercise_scores(row);
        double earned = result_score(row->result) + add_hand_marks(row, course);
        add_lateness(row, deadline, earned + row->adjust);
        add_adjustments(row);
        row->recorded.score = fmax(earned - row->lateness.penalty + row->adjust, 0);

        check_decisions(row, course, store);
        if (row->holds->len > 0) {
            row->status = ROW_PROVISIONAL;
            texts_add(row->recorded.steps,
                      "this is not final until the course staff have looked at it");
        }
    }

    if (!isnan(row->recorded.score)) {
        write_feedback(row);
    }
}
