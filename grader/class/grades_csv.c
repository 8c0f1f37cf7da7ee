#include "base/moment.h"
#include "base/sheet.h"
#include "base/text.h"
#include "class/class_report.h"

static void add_number(GString *out, double value) {
    g_autofree char *text =
        isnan(value) || value == SCORE_UNKNOWN ? g_strdup("") : text_points(value);
    g_string_append_printf(out, ",%s", text);
}

static void add_text(GString *out, const char *text) {
    g_string_append_c(out, ',');
    sheet_append_text(out, text);
}

static bool any_is_adjusted(const GPtrArray *rows) {
    FOR_EACH (Row, row, rows) {
        if (row->adjust != 0) {
            return true;
        }
    }
    return false;
}

static void add_row(GString *out, const ClassReport *report, const Row *row, bool with_adjust) {
    const Result *result = row->result;
    sheet_append_text(out, row->student->label);
    add_number(out, row->recorded.score);
    add_number(out, report->max_score);
    FOR_EACH (Exercise, exercise, report->course->exercises) {
        const ExerciseResult *graded =
            result != NULL ? result_find_exercise(result, exercise) : NULL;
        add_number(out, graded != NULL ? exercise_result_score(graded) : SCORE_UNKNOWN);
    }
    add_number(out, result != NULL && result->quiz.marked ? result->quiz.score : SCORE_UNKNOWN);
    add_text(out, ROW_STATUS_NAMES[row->status]);
    add_text(out, row->student->id);

    g_autofree char *time =
        row->lateness.submitted != 0 ? moment_text(row->lateness.submitted) : g_strdup("");
    add_text(out, time);
    add_text(out, row->lateness.is_late ? "yes" : "");
    add_number(out, row->lateness.days > 0 ? row->lateness.days : SCORE_UNKNOWN);
    add_number(out, result != NULL ? result_score(result) : SCORE_UNKNOWN);
    add_number(out, row->lateness.penalty > 0 ? row->lateness.penalty : SCORE_UNKNOWN);
    add_text(out, result != NULL ? row->student->key : "");

    g_autoptr(GPtrArray) all = texts_new();
    texts_add_all(all, row->status == ROW_PROVISIONAL ? row->holds : row->notes);
    if (row->status == ROW_PROVISIONAL) {
        texts_add_all(all, row->notes);
    }
    g_autofree char *notes = text_joined(all, "; ");
    add_text(out, notes);

    const Course *course = report->course;
    for (guint i = 0; i < course->by_hand->len; i++) {
        add_number(out, row->by_hand != NULL ? row->by_hand[i] : NAN);
    }
    if (course->late.grace_days > 0) {
        add_number(out, row->lateness.grace_spent);
    }
    if (with_adjust) {
        g_autofree char *adjust = text_points(row->adjust);
        g_string_append_printf(out, ",%s", adjust);
    }
    g_string_append_c(out, '\n');
}

char *render_grades(const ClassReport *report) {
    GString *out = g_string_new("student,score,max_score");
    FOR_EACH (Exercise, exercise, report->course->exercises) {
        add_text(out, exercise->name);
    }

    g_string_append(
        out, ",quiz,status,id,submitted,late,days_late,graded_score,late_penalty,folder,notes");

    /* These are there only where they are used. */
    bool with_adjust = any_is_adjusted(report->rows);
    FOR_EACH (HandItem, item, report->course->by_hand) {
        add_text(out, item->name);
    }
    g_string_append(out, report->course->late.grace_days > 0 ? ",grace_days_spent" : "");
    g_string_append(out, with_adjust ? ",adjust\n" : "\n");
    FOR_EACH (Row, row, report->rows) {
        add_row(out, report, row, with_adjust);
    }
    return g_string_free(out, FALSE);
}
