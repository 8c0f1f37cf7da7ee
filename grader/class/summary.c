/* The summary ends with what the instructor has to act on, so that it is what stays in view. */
#include "base/moment.h"
#include "base/text.h"
#include "class/class_report.h"

enum { MOST_LINES_IN_SHORT = 15 };

static void add_list(GString *out, const char *heading, const GPtrArray *lines, bool in_full) {
    guint shown = in_full ? lines->len : MIN(lines->len, MOST_LINES_IN_SHORT);
    if (lines->len > 0) {
        g_string_append_printf(out, "\n%s\n", heading);
    }

    for (guint i = 0; i < shown; i++) {
        text_append_wrapped(out, "  - ", g_ptr_array_index(lines, i));
    }

    if (shown < lines->len) {
        g_string_append_printf(out, "  and %u more, in summary.txt\n", lines->len - shown);
    }
}

static char *score_text(double score) {
    return isnan(score) ? g_strdup("no score") : text_points(score);
}

typedef struct {
    GPtrArray *moved;
    GPtrArray *near;
    GPtrArray *late;
    GPtrArray *noted;
    GPtrArray *held;
    GPtrArray *ungraded;
} Lists;

static void sort_row(const Lists *lists, const Row *row) {
    const char *label = row->student->label;
    g_autofree char *before = score_text(row->previous_score);
    g_autofree char *after = score_text(row->recorded.score);
    g_autofree char *notes = text_joined(row->notes, "; ");

    if (!row->is_new && !g_str_equal(before, after)) {
        texts_add(lists->moved, "%s: %s -> %s", label, before, after);
    }
    g_autoptr(GPtrArray) misses = row_near_misses(row);
    FOR_EACH (char, miss, misses) {
        texts_add(lists->near, "%s: %s", label, miss);
    }
    if (row->lateness.is_late) {
        g_autofree char *days =
            g_strdup_printf("by %d day%s", row->lateness.days, text_plural(row->lateness.days));
        g_autofree char *grace =
            g_strdup_printf(", %d grace day%s spent", row->lateness.grace_spent,
                            text_plural(row->lateness.grace_spent));
        texts_add(lists->late, "%s: %s%s, penalty %g", label,
                  row->lateness.days > 0 ? days : "marked late",
                  row->lateness.grace_spent > 0 ? grace : "", row->lateness.penalty);
    }

    const GPtrArray *holds = row->status == ROW_PROVISIONAL ? row->holds : NULL;
    FOR_EACH (char, hold, holds) {
        texts_add(lists->held, "%s: %s", label, hold);
    }

    if (isnan(row->recorded.score)) {
        texts_add(lists->ungraded, "%s (%s): %s", label,
                  row->status == ROW_ERROR ? "the grader failed" : "unreadable", notes);
    } else if (row->notes->len > 0) {
        texts_add(lists->noted, "%s: %s", label, notes);
    }
}

char *render_summary(const ClassReport *report, bool in_full) {
    g_autoptr(GPtrArray) moved = texts_new();
    g_autoptr(GPtrArray) near = texts_new();
    g_autoptr(GPtrArray) late = texts_new();
    g_autoptr(GPtrArray) noted = texts_new();
    g_autoptr(GPtrArray) held = texts_new();
    g_autoptr(GPtrArray) ungraded = texts_new();
    guint reused = 0;
    guint marked_again = 0;
    guint count = report->rows->len;

    FOR_EACH (Row, row, report->rows) {
        sort_row(&(Lists){moved, near, late, noted, held, ungraded}, row);
        reused += row->freshness == UNCHANGED;
        marked_again += row->freshness == MARKED_AGAIN;
    }

    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "%s: %u student%s, from %s\n", report->course->title, count,
                           text_plural(count), LAYOUT_NAMES[report->class->layout]);
    g_string_append_printf(out, "%u graded in this run, and %u unchanged since an earlier one\n",
                           count - reused - marked_again, reused);
    if (marked_again > 0) {
        g_string_append_printf(out, "%u marked again from stored results, with no code run\n",
                               marked_again);
    }
    if (report->due != 0) {
        g_autofree char *due = moment_text(report->due);
        g_string_append_printf(out, "The deadline is %s, and the time zone is %s\n", due,
                               moment_zone_name());
    }

    summary_add_figures(out, report, in_full);
    add_list(out, "Scores that moved since the last run", moved, in_full);
    add_list(out, "Near misses, which you may wish to give credit for", near, in_full);
    add_list(out, "Late", late, in_full);
    add_list(out, "Choices that were made, and files that were left out", noted, in_full);
    add_list(out, "Files that belong to nobody", report->class->strays, in_full);
    add_list(out, "Gradebook", report->gradebook, in_full);
    add_list(out, "Take note", report->remarks, true);
    add_list(out, "NOT FINAL, so the score is not uploaded", held, in_full);
    add_list(out, "NOT GRADED, so the score is empty", ungraded, in_full);
    return g_string_free(out, FALSE);
}
