#include "base/text.h"
#include "class/summary_figures.h"
#include "kinds/maps.h"

#include <string.h>

enum { BAR_COLUMNS = 40, MISTAKES_IN_SHORT = 8 };

static void add_distribution(GString *out, Distribution spread, int max_score) {
    if (spread.count == 0) {
        return;
    }

    g_string_append_printf(out, "\nScores out of %d: %s\n", max_score, spread.sentence);
    for (int band = SCORE_BANDS; band-- > 0;) {
        int count = spread.bands[band];
        g_autofree char *bar =
            g_strnfill((gsize)((count * MIN(spread.tallest, BAR_COLUMNS) + spread.tallest - 1) /
                               spread.tallest),
                       '#');
        g_string_append_printf(out, "  %3d-%3d%% %5d%s%s\n", band * 10,
                               band * 10 + 9 + (band == SCORE_BANDS - 1), count,
                               count > 0 ? " " : "", bar);
    }
}

static void add_exercises(GString *out, const Course *course, const ClassFigures *class) {
    int width = MAX(course_longest_name(course), 14);
    g_string_append_printf(
        out, "\n%-*spass rate  passed  failed  not compiled  not started or missing\n", width + 2,
        "Exercise");
    FOR_EACH (ExerciseFigures, figures, class->exercises) {
        const int *count = figures->statuses;
        g_string_append_printf(out, "  %-*s %7d%% %7d %7d %13d %23d\n", width,
                               figures->exercise->name,
                               percent(count[STATUS_PASSED], class->marked), count[STATUS_PASSED],
                               count[STATUS_FAILED], count[STATUS_NOT_COMPILED],
                               count[STATUS_NOT_STARTED] + count[STATUS_MISSING]);
    }
}

static void add_mistakes(GString *out, const GPtrArray *mistakes, guint most) {
    if (mistakes->len > 0) {
        g_string_append(out, "\nCommonest mistakes, by students who made them\n");
    }

    for (guint i = 0; i < MIN(mistakes->len, most); i++) {
        const CommonMistake *mistake = g_ptr_array_index(mistakes, i);
        g_autofree char *where = common_mistake_extent(mistake);
        g_autofree char *lead = g_strdup_printf("  %4u  ", mistake->rows->len);
        g_autofree char *line =
            g_strdup_printf("%s, in %s: %s", mistake->id, where, mistake->headline);
        text_append_wrapped(out, lead, line);
    }
}

static void add_pass_rate(GString *out, size_t width, int rate) {
    g_autofree char *text = rate >= 0 ? g_strdup_printf("%d%%", rate) : g_strdup("-");
    g_string_append_printf(out, " %*s", (int)width, text);
}

static void add_scenarios(GString *out, const Course *course, const ClassFigures *class) {
    g_string_append_printf(out, "\nPass rates by scenario, among code that ran\n%36s", "");
    FOR_EACH (ExerciseFigures, figures, class->exercises) {
        if (scenarios_run(course->scenarios, figures->exercise)) {
            g_string_append_printf(out, " %5s", figures->exercise->name);
        }
    }

    FOR_EACH (Scenario, scenario, course->scenarios) {
        g_autofree char *name =
            g_strconcat(scenario->name, scenario->hidden ? " (hidden)" : "", NULL);
        g_string_append_printf(out, "\n  %-34s", name);
        FOR_EACH (ExerciseFigures, figures, class->exercises) {
            if (scenarios_run(course->scenarios, figures->exercise)) {
                add_pass_rate(out, MAX(strlen(figures->exercise->name), 5),
                              scenario_pass_rate(figures, scenario));
            }
        }
    }
}

static void add_tests(GString *out, const ClassFigures *class) {
    g_string_append(out, "\n\nPass rates by test, among code that ran\n");
    FOR_EACH (ExerciseFigures, figures, class->exercises) {
        FOR_EACH (Test, test, figures->exercise->tests) {
            g_autofree char *name = g_strconcat(test->name, test->hidden ? " (hidden)" : "", NULL);
            g_string_append_printf(out, "  %-11s %-42s", figures->exercise->name, name);
            add_pass_rate(out, 4, test_pass_rate(figures, test->name));
            g_string_append_c(out, '\n');
        }
    }
}

static void add_quiz(GString *out, const Course *course, const ClassFigures *class) {
    g_string_append(out,
                    course->questions->len > 0 ? "\nQuiz answers, with * on the right one\n" : "");
    for (guint number = 0; number < course->questions->len; number++) {
        const Question *question = g_ptr_array_index(course->questions, number);
        g_autofree char *lead =
            g_strdup_printf("  %2s%s  ", question->id, question->is_void ? " (void)" : "");
        int unanswered = class->marked;
        text_append_lines(out, lead, question->text);
        g_string_append(out, "    ");
        for (int group = 0; group < answer_group_count(question); group++) {
            int count = class->answers[number][group];
            unanswered -= count;
            g_string_append_printf(out, "  %s%c %-4d", answer_group_name(question, group),
                                   answer_group_is_right(question, group) ? '*' : ' ', count);
        }
        g_string_append_printf(out, "  none %d\n", unanswered);
    }
}

void summary_add_figures(GString *out, const ClassReport *report, bool in_full) {
    g_autoptr(ClassFigures) class = class_figures(report);
    add_distribution(out, class->scores, report->max_score);
    add_exercises(out, report->course, class);
    add_mistakes(out, class->mistakes, in_full ? G_MAXUINT : MISTAKES_IN_SHORT);

    if (in_full) {
        add_scenarios(out, report->course, class);
        add_tests(out, class);
        add_quiz(out, report->course, class);
    }
}
