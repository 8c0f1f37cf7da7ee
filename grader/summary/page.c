#include "pages/html_page.h"
#include "summary/figures.h"

enum { TALLEST_BAR_PIXELS = 200 };

static void add_distribution(GString *out, Distribution spread, int max_score) {
    html_print(
        out,
        "<section class=card><h2>Scores</h2><p class=quiet>Out of %d: %s</p><div class=histogram>",
        max_score, spread.sentence);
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

static void add_exercises(GString *out, const ClassFigures *class) {
    html_print(out, "<section class='card scrolls'><h2>Exercises</h2><table><thead><tr><th><th><th "
                    "class=number>passed<th class=number>failed<th class=number>not run</thead>");
    FOR_EACH (ExerciseFigures, figures, class->exercises) {
        int passed = figures->statuses[STATUS_PASSED];
        int failed = figures->statuses[STATUS_FAILED];
        html_print(out, "<tr><th>%s</th>", figures->exercise->name);
        add_bar_cells(out, passed, class->marked);
        html_print(out, "<td class=number>%d</td><td class=number>%d</td></tr>\n", failed,
                   class->marked - passed - failed);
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

static void add_mistakes(GString *out, const GPtrArray *mistakes) {
    html_print(out, "<section class=card><h2>What to teach again</h2><p class=quiet>%s</p><table>",
               mistakes->len > 0 ? "The commonest mistakes. Open one to see who made it."
                                 : "Nobody made a mistake.");

    for (guint i = 0; i < MIN(mistakes->len, MOST_MISTAKES_SHOWN); i++) {
        const CommonMistake *commonest = g_ptr_array_index(mistakes, 0);
        const CommonMistake *mistake = g_ptr_array_index(mistakes, i);
        g_autofree char *where = common_mistake_extent(mistake);
        html_print(out, "<tr><td><details><summary>%s <span class=quiet>(%s)</span></summary>",
                   mistake->headline, where);

        const char *separator = "";
        FOR_EACH (Row, row, mistake->rows) {
            html_print(out, "%s", separator);
            add_student_link(out, row);
            separator = ", ";
        }
        html_print(out, "</details></td>");
        add_bar_cells(out, (int)mistake->rows->len, (int)commonest->rows->len);
        html_print(out, "</tr>\n");
    }
    html_print(out, "</table></section>\n");
}

static void add_pass_rate(GString *out, int rate) {
    if (rate < 0) {
        html_print(out, "<td>-</td>");
    } else {
        html_print(out, "<td style='background:rgb(235 90 60 / %d%%)'>%d%%</td>",
                   (100 - rate) * 4 / 5, rate);
    }
}

static void add_scenarios(GString *out, const Course *course, const ClassFigures *class) {
    html_print(out, "<section class='card scrolls'><h2>Pass rates by scenario, among code that "
                    "ran</h2><table class=heat><thead><tr><th>");
    FOR_EACH (ExerciseFigures, figures, class->exercises) {
        if (exercise_runs_on_graphs(figures->exercise)) {
            html_print(out, "<th class=number>%s", figures->exercise->name);
        }
    }

    html_print(out, "</thead>");
    FOR_EACH (Scenario, scenario, course->scenarios) {
        html_print(out, "<tr><th>%s%s</th>", scenario->name, scenario->hidden ? " (hidden)" : "");
        FOR_EACH (ExerciseFigures, figures, class->exercises) {
            if (exercise_runs_on_graphs(figures->exercise)) {
                add_pass_rate(out, scenario_pass_rate(figures, scenario));
            }
        }
        html_print(out, "</tr>\n");
    }
    html_print(out, "</table></section>\n");
}

static void add_quiz(GString *out, const Course *course, const ClassFigures *class) {
    html_print(out, "<section class=card><h2>Quiz</h2>");
    for (guint number = 0; number < course->questions->len; number++) {
        const Question *question = g_ptr_array_index(course->questions, number);
        html_print(out,
                   "<div class=question><p class=lines><b>%s.</b> %s <span "
                   "class=badge>%s</span></p><table>",
                   question->id, question->text, question->is_void ? "void" : "");
        for (int group = 0; group < answer_group_count(question); group++) {
            bool is_choice = question->type == ASK_CHOICE;
            html_print(out, "<tr><td>%s%s%s <span class='badge passed'>%s</span></td>",
                       answer_group_name(question, group), is_choice ? ": " : "",
                       is_choice ? question->options[group] : "",
                       answer_group_is_right(question, group) ? "right" : "");
            add_bar_cells(out, class->answers[number][group], class->marked);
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
    g_autoptr(ClassFigures) class = class_figures(report);
    g_autoptr(GString) body = g_string_new(NULL);
    html_print(body,
               "<header><div><h1>%s</h1><p class=quiet>From %s</p></div><div "
               "class=score>%u<small>student%s</small></div></header>\n<div class=columns>",
               course->title, LAYOUT_NAMES[report->class->layout], report->rows->len,
               text_plural(report->rows->len));
    add_distribution(body, class->scores, report->max_score);
    add_exercises(body, class);
    html_print(body, "</div>");
    add_mistakes(body, class->mistakes);
    add_students(body, report);
    html_add_list(body, "Files that belong to nobody", report->class->strays);
    html_add_list(body, "Gradebook", report->gradebook);
    html_add_list(body, "Take note", report->remarks);
    add_scenarios(body, course, class);

    if (course->questions->len > 0) {
        add_quiz(body, course, class);
    }
    return html_page(course->title, body->str, NULL);
}
