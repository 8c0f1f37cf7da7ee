#include "base/text.h"
#include "class/summary_figures.h"
#include "kinds/maps.h"
#include "report/html_page.h"
#include <math.h>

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

    html_print(out, "</div><p class=quiet>Students in each band. A band begins at that share of "
                    "the maximum score.</p></section>\n");
}

static void add_bar_cells(GString *out, int part, int whole) {
    html_print(out, "<td>");
    html_add_bar(out, part, whole);
    html_print(out, "</td><td class=number>%d</td>", part);
}

static void add_exercises(GString *out, const ClassFigures *class) {
    html_print(out, "<section class='card scrolls'><h2>Exercises</h2><table><thead><tr><td><td><th "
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

static void add_student_link(GString *out, const Row *row, const char *part, const char *words) {
    g_autofree char *folder = g_uri_escape_string(row->student->key, NULL, FALSE);
    if (row->result != NULL) {
        html_print(out, "<a href='%s/report.html%s'><bdi>%s</bdi></a>", folder, part, words);
    } else {
        html_print(out, "<bdi>%s</bdi>", words);
    }
}

static const char *mistakes_in_short(const ClassFigures *class) {
    if (class->mistakes->len > 0) {
        return "The commonest come first. Open one to see who made it.";
    }
    return class->ran > 0 ? "Nobody made a mistake in the code that ran."
                          : "No code ran: nobody has started an exercise.";
}

static void add_mistakes(GString *out, const ClassFigures *class) {
    html_print(out, "<section class=card><h2>What to teach again</h2><p class=quiet>%s</p>",
               mistakes_in_short(class));
    html_print(out, "<p class=fault>%s</p><table id=mistakes>",
               class->ran == 0 && class->mistakes->len > 0 ? "No code ran." : "");

    FOR_EACH (CommonMistake, mistake, class->mistakes) {
        g_autofree char *where = common_mistake_extent(mistake);
        html_print(out, "<tr><td><details><summary>%s <span class=quiet>(%s)</span></summary>",
                   mistake->headline, where);

        const char *separator = "";
        FOR_EACH (Row, row, mistake->rows) {
            html_print(out, "%s", separator);
            add_student_link(out, row, "#code", row->shown_name);
            separator = "; ";
        }

        html_print(out, "</details></td><td><a href='mistakes.html#%s'>example</a></td>",
                   mistake->id);
        add_bar_cells(out, (int)mistake->rows->len, class->marked);
        html_print(out, "</tr>\n");
    }
    html_print(out, "</table></section>\n");
}

static void add_pass_rate(GString *out, int rate) {
    if (rate < 0) {
        html_print(out, "<td>-</td>");
    } else {
        html_print(out, "<td style='background:rgb(235 90 60 / %d%%)'>%d%%</td>", (100 - rate) / 2,
                   rate);
    }
}

static void add_scenarios(GString *out, const Course *course, const ClassFigures *class) {
    html_print(out,
               "<section class='card scrolls' tabindex=0><h2>Pass rates by scenario</h2><p "
               "class=quiet>Each is a share of the students whose code for that search ran.</p>"
               "<table class=heat><thead><tr><td>");
    FOR_EACH (ExerciseFigures, figures, class->exercises) {
        if (scenarios_run(course->scenarios, figures->exercise)) {
            html_print(out, "<th class=number>%s", figures->exercise->name);
        }
    }

    html_print(out, "</thead>");
    FOR_EACH (Scenario, scenario, course->scenarios) {
        html_print(out, "<tr><th>%s%s</th>", scenario->name, scenario->hidden ? " (hidden)" : "");
        FOR_EACH (ExerciseFigures, figures, class->exercises) {
            if (scenarios_run(course->scenarios, figures->exercise)) {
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

static int count_with_status(const Row *row, Status status) {
    int count = 0;
    const GPtrArray *parts = row->result != NULL ? row->result->exercises : NULL;
    FOR_EACH (ExerciseResult, part, parts) {
        count += part->status == status;
    }
    return count;
}

static bool has_moved(const Row *row) {
    return !row->is_new && !(isnan(row->recorded.score) && isnan(row->previous_score)) &&
           !(fabs(row->recorded.score - row->previous_score) < 0.005);
}

/* What the filter can choose the row by. */
static char *tags_of(const Row *row) {
    g_autoptr(GPtrArray) tags = g_ptr_array_new();
    g_autoptr(GPtrArray) misses = row_near_misses(row);
    const struct {
        const char *tag;
        bool holds;
    } facts[] = {
        {"not-compiling", count_with_status(row, STATUS_NOT_COMPILED) > 0},
        {"unstarted",
         count_with_status(row, STATUS_NOT_STARTED) + count_with_status(row, STATUS_MISSING) > 0},
        {"late", row->lateness.is_late},
        {"moved", has_moved(row)},
        {"near-miss", misses->len > 0},
        {"no-score", isnan(row->recorded.score)}};

    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        if (facts[i].holds) {
            g_ptr_array_add(tags, (char *)facts[i].tag);
        }
    }
    const GPtrArray *parts = row->result != NULL ? row->result->exercises : NULL;
    FOR_EACH (ExerciseResult, part, parts) {
        FOR_EACH (Finding, finding, part->findings) {
            array_add_once(tags, (char *)finding->id);
        }
    }
    return text_joined(tags, " ");
}

static void add_standing(GString *out, const Row *row) {
    int broken = count_with_status(row, STATUS_NOT_COMPILED);
    if (broken > 0) {
        html_print(out, "<span class='badge not-compiled'>%d not compiled</span> ", broken);
    }
    if (broken == 0 || row->status != ROW_GRADED) {
        html_add_badge(out, ROW_STATUS_NAMES[row->status]);
    }

    g_autofree char *before =
        isnan(row->previous_score) ? g_strdup("no score") : text_points(row->previous_score);
    html_print(out, " <span class=badge>%s</span>", row->lateness.is_late ? "late" : "");
    if (has_moved(row)) {
        html_print(out, " <span class='badge moved'>was %s</span>", before);
    }
}

static void add_student(GString *out, const ClassReport *report, const Row *row) {
    g_autofree char *score =
        isnan(row->recorded.score) ? g_strdup("") : text_points(row->recorded.score);
    g_autofree char *tags = tags_of(row);
    g_autoptr(GPtrArray) ids = texts_new();
    texts_add(ids, "%s %s %s", row->student->label, row->student->id, row->student->email);
    FOR_EACH (Person, person, row->people) {
        texts_add_all(ids, person->ids);
    }
    g_autofree char *also = text_joined(ids, " ");
    html_print(out, "<tr data-tags='%s' data-score='%s' data-also='%s'><th>", tags, score, also);
    add_student_link(out, row, "", row->shown_name);

    html_print(out, "</th><td>");
    html_add_bar(out, row->recorded.score, report->max_score);
    html_print(out, "</td><td class=number>%s</td><td>", score);
    add_standing(out, row);
    html_print(out, "</td><td>");
    add_student_link(out, row, "#code", row->result != NULL ? "code" : "");

    g_autoptr(GPtrArray) notes = texts_new();
    const GPtrArray *members = row->people->len > 1 ? row->people : NULL;
    FOR_EACH (Person, member, members) {
        texts_add(notes, "%s", member->name);
    }
    texts_add_all(notes, row->holds);
    texts_add_all(notes, row->notes);
    g_ptr_array_extend_and_steal(notes, row_near_misses(row));
    g_autofree char *all = text_joined(notes, "; ");
    html_print(out, "</td><td class='detail quiet'>%s", all);
    if (row->history->len > 1) {
        g_autofree char *history = text_joined(row->history, "\n");
        html_print(out, "<details><summary>History</summary><p class=lines>%s</p></details>",
                   history);
    }
    html_print(out, "</td></tr>\n");
}

static void add_students(GString *out, const ClassReport *report, const ClassFigures *class) {
    html_print(
        out, "<section class=card><h2>Students</h2><form class=controls "
             "autocomplete=off><label>Find <input id=find type=search></label>"
             "<label>Show <select id=show><option value=''>everyone<option "
             "value=not-compiling>not compiling<option value=unstarted>something not started"
             "<option value=late>late<option value=moved>score moved<option value=near-miss>a near "
             "miss<option value=no-score>no score<optgroup label='One mistake'>");
    FOR_EACH (CommonMistake, mistake, class->mistakes) {
        html_print(out, "<option>%s", mistake->id);
    }
    html_print(out,
               "</optgroup></select></label><label>Sort <select id=sort><option value=name>by "
               "name<option value=low>lowest first<option value=high>highest first</select></label>"
               "<output id=count class=quiet></output></form><p id=filtered class=printed></p><p "
               "class=quiet>Scores are out of "
               "%d.</p><table><tbody id=students>",
               report->max_score);

    FOR_EACH (Row, row, report->rows) {
        add_student(out, report, row);
    }
    html_print(out, "</tbody></table></section>\n");
}

char *render_summary_page(const ClassReport *report) {
    const Course *course = report->course;
    g_autoptr(ClassFigures) class = class_figures(report);
    g_autoptr(GString) body = g_string_new(NULL);
    guint count = report->rows->len;
    g_autofree char *scored = (guint) class->scores.count < count
                                  ? g_strdup_printf(", %d with a score", class->scores.count)
                                  : g_strdup("");
    html_print(body,
               "<header><div><h1>%s</h1><p class=quiet>From %s. The figures cover the %d whose "
               "work was graded. <a %s href=similar.html>Similar work</a></p></div><div "
               "class=score>%u<small>student%s%s</small></div></header>\n<div class=columns>",
               course->title, LAYOUT_NAMES[report->class->layout], class->marked,
               report->has_comparison ? "id=similar" : HIDDEN_COMPARISON, count, text_plural(count),
               scored);
    add_distribution(body, class->scores, report->max_score);
    add_exercises(body, class);
    html_print(body, "</div>");
    add_mistakes(body, class);
    add_students(body, report, class);
    html_add_list(body, "Files that belong to nobody", report->class->strays);
    html_add_list(body, "Gradebook", report->gradebook);
    html_add_list(body, "Take note", report->remarks);
    add_scenarios(body, course, class);

    if (course->questions->len > 0) {
        add_quiz(body, course, class);
    }
    return html_page(course->title, body->str, (const char *[]){"dom.js", "summary.js", NULL});
}
