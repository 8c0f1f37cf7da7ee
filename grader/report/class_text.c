#include "base/each.h"
#include "base/text.h"
#include "report/class_figures.h"
#include "report/lessons.h"

#include <string.h>

enum { BAR_COLUMNS = 40, MISTAKES_IN_SHORT = 8, MISTAKES_IN_FULL = 25 };

static void add_distribution(GString *out, const ClassReport *report) {
    Distribution spread = class_distribution(report);
    if (spread.count == 0) {
        return;
    }
    g_string_append_printf(out, "\nScores out of %d: mean %.1f, median %g, lowest %g, highest %g\n",
                           report->max_score, spread.mean, spread.median, spread.lowest,
                           spread.highest);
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

static void add_exercises(GString *out, const ClassReport *report, const GPtrArray *marks) {
    g_string_append(
        out, "\nExercise        pass rate  passed  failed  not compiled  not started or missing\n");
    FOR_EACH (Exercise, exercise, report->course->exercises) {
        ExerciseId id = exercise->id;
        int passed = class_count_status(marks, id, STATUS_PASSED);
        g_string_append_printf(out, "  %-14s %7d%% %7d %7d %13d %23d\n", EXERCISE_NAMES[id],
                               percent(passed, (int)marks->len), passed,
                               class_count_status(marks, id, STATUS_FAILED),
                               class_count_status(marks, id, STATUS_NOT_COMPILED),
                               class_count_status(marks, id, STATUS_NOT_STARTED) +
                                   class_count_status(marks, id, STATUS_MISSING));
    }
}

static void add_mistakes(GString *out, const GPtrArray *marks, guint most) {
    g_autoptr(GArray) tallies = class_mistakes(marks);
    g_string_append(out,
                    tallies->len > 0 ? "\nCommonest mistakes, by students who made them\n" : "");
    for (guint i = 0; i < MIN(tallies->len, most); i++) {
        Tally tally = g_array_index(tallies, Tally, i);
        g_autofree char *where = tally_exercises(tally);
        g_autofree char *lead = g_strdup_printf("  %4d  ", tally.students);
        g_autofree char *line =
            g_strdup_printf("%s, in %s: %s", tally.id, where, lesson_for(tally.id)->headline);
        text_append_wrapped(out, lead, line);
    }
}

static void add_pass_rate(GString *out, const GPtrArray *marks, ExerciseId exercise,
                          const char *name) {
    int passed = class_pass_rate(marks, exercise, name);
    g_autofree char *rate = passed >= 0 ? g_strdup_printf("%d%%", passed) : g_strdup("-");
    g_string_append_printf(out, " %*s", (int)MAX(strlen(EXERCISE_NAMES[exercise]), 5), rate);
}

static void add_scenarios(GString *out, const Course *course, const GPtrArray *marks) {
    g_string_append_printf(out, "\nPass rates by scenario, among code that ran\n%36s", "");
    FOR_EACH (Exercise, exercise, course->exercises) {
        if (exercise_is_search(exercise->id)) {
            g_string_append_printf(out, " %5s", EXERCISE_NAMES[exercise->id]);
        }
    }
    FOR_EACH (Scenario, scenario, course->scenarios) {
        g_autofree char *name =
            g_strconcat(scenario->name, scenario->hidden ? " (hidden)" : "", NULL);
        g_autoptr(GPtrArray) nobody = g_ptr_array_new();
        g_string_append_printf(out, "\n  %-34s", name);
        FOR_EACH (Exercise, exercise, course->exercises) {
            if (exercise_is_search(exercise->id)) {
                add_pass_rate(out, (scenario->searches & BIT(exercise->id)) != 0 ? marks : nobody,
                              exercise->id, scenario->name);
            }
        }
    }
    g_string_append(out, "\n\nPass rates by test, among code that ran\n");
    FOR_EACH (Exercise, exercise, course->exercises) {
        FOR_EACH (char, test, exercise->test_names) {
            g_autoptr(GString) rate = g_string_new(NULL);
            add_pass_rate(rate, marks, exercise->id, test);
            g_string_append_printf(out, "  %-11s %-42s %4s\n", EXERCISE_NAMES[exercise->id], test,
                                   g_strchug(rate->str));
        }
    }
}

static void add_quiz(GString *out, const Course *course, const GPtrArray *marks) {
    g_string_append(out,
                    course->questions->len > 0 ? "\nQuiz answers, with * on the right one\n" : "");
    for (guint number = 0; number < course->questions->len; number++) {
        const Question *question = g_ptr_array_index(course->questions, number);
        g_autofree char *lead = g_strdup_printf("  %2u  ", number + 1);
        int unanswered = (int)marks->len;
        text_append_wrapped(out, lead, question->text);
        g_string_append(out, "    ");
        for (int letter = 'A'; letter < 'A' + question->option_count; letter++) {
            int count = class_count_answer(marks, number, letter);
            unanswered -= count;
            g_string_append_printf(out, "  %c%c %-4d", letter, letter == question->key ? '*' : ' ',
                                   count);
        }
        g_string_append_printf(out, "  none %d\n", unanswered);
    }
}

void summary_add_figures(GString *out, const ClassReport *report, bool in_full) {
    g_autoptr(GPtrArray) marks = class_marks(report);
    add_distribution(out, report);
    add_exercises(out, report, marks);
    add_mistakes(out, marks, in_full ? MISTAKES_IN_FULL : MISTAKES_IN_SHORT);
    if (in_full) {
        add_scenarios(out, report->course, marks);
        add_quiz(out, report->course, marks);
    }
}
