#include "base/moment.h"
#include "base/sheet.h"
#include "summary/class_report.h"

static void add_number(GString *out, double value) {
    g_autofree char *text =
        isnan(value) || value == SCORE_UNKNOWN ? g_strdup("") : text_points(value);
    g_string_append_printf(out, ",%s", text);
}

static void add_text(GString *out, const char *text) {
    g_string_append_c(out, ',');
    sheet_append_text(out, text);
}

static void add_row(GString *out, const ClassReport *report, const Row *row) {
    const Mark *mark = row->mark;
    sheet_append_text(out, row->student->label);
    add_number(out, row->score);
    add_number(out, report->max_score);
    FOR_EACH (Exercise, exercise, report->course->exercises) {
        const ExerciseMark *part = mark != NULL ? mark_of(mark, exercise) : NULL;
        add_number(out, part != NULL ? part->score : SCORE_UNKNOWN);
    }

    add_number(out, mark != NULL ? mark->quiz_score : SCORE_UNKNOWN);
    add_text(out, ROW_STATUS_NAMES[row->status]);
    add_text(out, row->student->id);

    g_autofree char *time = row->handin->time != 0 ? moment_text(row->handin->time) : g_strdup("");
    add_text(out, time);
    add_text(out, row->late ? "yes" : "");
    add_number(out, row->days_late > 0 ? row->days_late : SCORE_UNKNOWN);
    add_number(out, mark != NULL ? mark->score : SCORE_UNKNOWN);
    add_number(out, row->penalty > 0 ? row->penalty : SCORE_UNKNOWN);
    add_text(out, mark != NULL ? row->student->key : "");

    g_autofree char *notes = text_joined(row->notes, "; ");
    add_text(out, notes);
    g_string_append_c(out, '\n');
}

char *render_grades(const ClassReport *report) {
    GString *out = g_string_new("student,score,max_score");
    FOR_EACH (Exercise, exercise, report->course->exercises) {
        add_text(out, exercise->name);
    }

    g_string_append(
        out, ",quiz,status,id,submitted,late,days_late,graded_score,late_penalty,folder,notes\n");
    FOR_EACH (Row, row, report->rows) {
        add_row(out, report, row);
    }
    return g_string_free(out, FALSE);
}
