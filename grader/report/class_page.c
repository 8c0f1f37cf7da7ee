#include "base/each.h"
#include "base/text.h"
#include "report/class_figures.h"
#include "report/html_page.h"
#include "report/lessons.h"

enum { TALLEST_BAR_PIXELS = 200, MOST_MISTAKES = 25 };

static void add_distribution(GString *out, const ClassReport *report) {
    Distribution spread = class_distribution(report);
    html_print(out,
               "<section class=card><h2>Scores</h2><p class=quiet>Out of %d: mean %.1f, median %g, "
               "lowest %g, highest %g</p><div class=histogram>",
               report->max_score, spread.mean, spread.median, spread.lowest, spread.highest);
    for (int band = 0; band < SCORE_BANDS; band++) {
        html_print(out, "<div>%d<i style='height:%dpx'></i><span>%d%%</span></div>",
                   spread.bands[band], TALLEST_BAR_PIXELS * spread.bands[band] / spread.tallest,
                   band * 10);
    }
    html_print(out, "</div><p class=quiet>Students in each band, from that share of the points "
                    "up.</p></section>\n");
}

static void add_bar_cells(GString *out, int part, int whole) {
    html_print(out, "<td>");
    html_add_bar(out, part, whole);
    html_print(out, "</td><td class=number>%d</td>", part);
}

static void add_exercises(GString *out, const Course *course, const GPtrArray *marks) {
    html_print(out, "<section class='card scrolls'><h2>Exercises</h2><table><thead><tr><th><th><th "
                    "class=number>passed<th class=number>failed<th class=number>not run</thead>");
    FOR_EACH (Exercise, exercise, course->exercises) {
        int passed = class_count_status(marks, exercise->id, STATUS_PASSED);
        int failed = class_count_status(marks, exercise->id, STATUS_FAILED);
        html_print(out, "<tr><th>%s</th>", EXERCISE_NAMES[exercise->id]);
        add_bar_cells(out, passed, (int)marks->len);
        html_print(out, "<td class=number>%d</td><td class=number>%d</td></tr>\n", failed,
                   (int)marks->len - passed - failed);
    }
    html_print(out, "</table></section>\n");
}

static void add_student_link(GString *out, const Row *row) {
    g_autofree char *folder = g_uri_escape_string(row->student->key, NULL, FALSE);
    if (row->mark != NULL) {
        html_print(out, "<a href='%s/report.html'>%s</a>", folder, row->student->label);
    } else {
        html_print(out, "%s", row->student->label);
    }
}

static void add_makers(GString *out, const ClassReport *report, const char *id) {
    const char *separator = "";
    FOR_EACH (Row, row, report->rows) {
        bool made = false;
        for (int exercise = 0; row->mark != NULL && exercise < EXERCISE_COUNT; exercise++) {
            made |= g_ptr_array_find(row->mark->exercises[exercise].findings, id, NULL);
        }
        if (made) {
            html_print(out, "%s", separator);
            add_student_link(out, row);
            separator = ", ";
        }
    }
}

static void add_mistakes(GString *out, const ClassReport *report, const GPtrArray *marks) {
    g_autoptr(GArray) tallies = class_mistakes(marks);
    html_print(out, "<section class=card><h2>What to teach again</h2><p class=quiet>%s</p><table>",
               tallies->len > 0 ? "The commonest mistakes. Open one to see who made it."
                                : "Nobody made a mistake.");
    for (guint i = 0; i < MIN(tallies->len, MOST_MISTAKES); i++) {
        Tally tally = g_array_index(tallies, Tally, i);
        g_autofree char *where = tally_exercises(tally);
        html_print(out, "<tr><td><details><summary>%s <span class=quiet>(%s)</span></summary>",
                   lesson_for(tally.id)->headline, where);
        add_makers(out, report, tally.id);
        html_print(out, "</details></td>");
        add_bar_cells(out, tally.students, g_array_index(tallies, Tally, 0).students);
        html_print(out, "</tr>\n");
    }
    html_print(out, "</table></section>\n");
}

static void add_scenarios(GString *out, const Course *course, const GPtrArray *marks) {
    html_print(out, "<section class='card scrolls'><h2>Pass rates by scenario, among code that "
                    "ran</h2><table class=heat><thead><tr><th>");
    for (int search = 0; search < SEARCH_COUNT; search++) {
        html_print(out, "<th class=number>%s", EXERCISE_NAMES[search]);
    }
    html_print(out, "</thead>");
    FOR_EACH (Scenario, scenario, course->scenarios) {
        html_print(out, "<tr><th>%s%s</th>", scenario->name, scenario->hidden ? " (hidden)" : "");
        for (ExerciseId search = 0; search < SEARCH_COUNT; search++) {
            int rate = (scenario->searches & BIT(search)) != 0
                           ? class_pass_rate(marks, search, scenario->name)
                           : -1;
            html_print(out,
                       rate >= 0 ? "<td style='background:rgb(235 90 60 / %d%%)'>%d%%</td>"
                                 : "<td>-</td>",
                       (100 - rate) * 4 / 5, rate);
        }
        html_print(out, "</tr>\n");
    }
    html_print(out, "</table></section>\n");
}

static void add_quiz(GString *out, const Course *course, const GPtrArray *marks) {
    html_print(out, "<section class=card><h2>Quiz</h2>");
    for (guint number = 0; number < course->questions->len; number++) {
        const Question *question = g_ptr_array_index(course->questions, number);
        html_print(out, "<div class=question><p><b>%u.</b> %s</p><table>", number + 1,
                   question->text);
        for (int letter = 'A'; letter < 'A' + question->option_count; letter++) {
            html_print(out, "<tr><td>%c: %s <span class='badge passed'>%s</span></td>", letter,
                       question->options[letter - 'A'], letter == question->key ? "right" : "");
            add_bar_cells(out, class_count_answer(marks, number, letter), (int)marks->len);
            html_print(out, "</tr>");
        }
        html_print(out, "</table></div>\n");
    }
    html_print(out, "</section>\n");
}

static void add_students(GString *out, const ClassReport *report) {
    html_print(out, "<section class='card scrolls'><h2>Students</h2><table>");
    FOR_EACH (Row, row, report->rows) {
        g_autofree char *score = isnan(row->score) ? g_strdup("") : text_points(row->score);
        g_autofree char *notes = text_joined(row->notes, "; ");
        html_print(out, "<tr><td>");
        add_student_link(out, row);
        html_print(out, "</td><td>");
        html_add_bar(out, row->score, report->max_score);
        html_print(out, "</td><td class=number>%s</td><td>", score);
        html_add_badge(out, ROW_STATUS_NAMES[row->status]);
        html_print(out, " <span class=badge>%s</span></td><td class='detail quiet'>%s</td></tr>\n",
                   row->late ? "late" : "", notes);
    }
    html_print(out, "</table></section>\n");
}

char *render_summary_page(const ClassReport *report) {
    const Course *course = report->course;
    g_autoptr(GPtrArray) marks = class_marks(report);
    g_autoptr(GString) body = g_string_new(NULL);
    html_print(body,
               "<header><div><h1>%s</h1><p class=quiet>From %s</p></div><div "
               "class=score>%u<small>student%s</small></div></header>\n<div class=columns>",
               course->title, LAYOUT_NAMES[report->class->layout], report->rows->len,
               text_plural(report->rows->len));
    add_distribution(body, report);
    add_exercises(body, course, marks);
    html_print(body, "</div>");
    add_mistakes(body, report, marks);
    add_students(body, report);
    html_add_list(body, "Files that belong to nobody", report->class->strays);
    html_add_list(body, "Gradebook", report->gradebook);
    html_add_list(body, "Take note", report->remarks);
    add_scenarios(body, course, marks);
    if (course->questions->len > 0) {
        add_quiz(body, course, marks);
    }
    return html_page(course->title, body->str, NULL);
}
