#include "base/each.h"
#include "base/text.h"
#include "report/class_report.h"
#include "report/lessons.h"

#include <string.h>

enum { BANDS = 10, BAR_COLUMNS = 40, MISTAKES_IN_SHORT = 8, MISTAKES_IN_FULL = 25 };

static int compare_scores(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static int percent(int part, int whole) {
    return whole > 0 ? 100 * part / whole : 0;
}

static void add_distribution(GString *out, const ClassReport *report) {
    g_autoptr(GArray) scores = g_array_new(FALSE, FALSE, sizeof(double));
    int bands[BANDS] = {0};
    int tallest = 1;
    double sum = 0;
    FOR_EACH (Row, row, report->rows) {
        if (!isnan(row->score)) {
            int band = (int)fmin(row->score * BANDS / MAX(report->max_score, 1), BANDS - 1);
            bands[band]++;
            tallest = MAX(tallest, bands[band]);
            sum += row->score;
            g_array_append_val(scores, row->score);
        }
    }
    if (scores->len == 0) {
        return;
    }
    g_array_sort(scores, compare_scores);
    const double *sorted = &g_array_index(scores, double, 0);
    g_string_append_printf(out, "\nScores out of %d: mean %.1f, median %g, lowest %g, highest %g\n",
                           report->max_score, sum / scores->len,
                           (sorted[(scores->len - 1) / 2] + sorted[scores->len / 2]) / 2, sorted[0],
                           sorted[scores->len - 1]);
    for (int band = BANDS; band-- > 0;) {
        g_autofree char *bar = g_strnfill(
            (gsize)((bands[band] * MIN(tallest, BAR_COLUMNS) + tallest - 1) / tallest), '#');
        g_string_append_printf(out, "  %3d-%3d%% %5d%s%s\n", band * 10,
                               band * 10 + 9 + (band == BANDS - 1), bands[band],
                               bands[band] > 0 ? " " : "", bar);
    }
}

static void add_exercises(GString *out, const ClassReport *report, const GPtrArray *marks) {
    g_string_append(
        out, "\nExercise        pass rate  passed  failed  not compiled  not started or missing\n");
    FOR_EACH (Exercise, exercise, report->course->exercises) {
        int counts[STATUS_ERROR + 1] = {0};
        FOR_EACH (Mark, mark, marks) {
            counts[mark->exercises[exercise->id].status]++;
        }
        g_string_append_printf(
            out, "  %-14s %7d%% %7d %7d %13d %23d\n", EXERCISE_NAMES[exercise->id],
            percent(counts[STATUS_PASSED], (int)marks->len), counts[STATUS_PASSED],
            counts[STATUS_FAILED], counts[STATUS_NOT_COMPILED],
            counts[STATUS_NOT_STARTED] + counts[STATUS_MISSING]);
    }
}

typedef struct {
    const char *id;
    int students;
    unsigned exercises;
} Tally;

static int compare_tallies(const void *left, const void *right) {
    const Tally *a = left;
    const Tally *b = right;
    return a->students != b->students ? b->students - a->students : strcmp(a->id, b->id);
}

static GArray *tally_findings(const GPtrArray *marks) {
    static const char *const no_lesson[] = {"file-missing", "not-run", NULL};
    GArray *tallies = g_array_new(FALSE, TRUE, sizeof(Tally));
    FOR_EACH (Mark, mark, marks) {
        g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
        for (int exercise = 0; exercise < EXERCISE_COUNT; exercise++) {
            FOR_EACH (char, id, mark->exercises[exercise].findings) {
                guint i = 0;
                while (i < tallies->len && g_array_index(tallies, Tally, i).id != id) {
                    i++;
                }
                if (!g_strv_contains(no_lesson, id)) {
                    g_array_set_size(tallies, MAX(tallies->len, i + 1));
                    Tally *tally = &g_array_index(tallies, Tally, i);
                    *tally = (Tally){id, tally->students + g_hash_table_add(counted, id),
                                     tally->exercises | BIT(exercise)};
                }
            }
        }
    }
    g_array_sort(tallies, compare_tallies);
    return tallies;
}

static void add_mistakes(GString *out, const GPtrArray *marks, guint most) {
    g_autoptr(GArray) tallies = tally_findings(marks);
    g_string_append(out,
                    tallies->len > 0 ? "\nCommonest mistakes, by students who made them\n" : "");
    for (guint i = 0; i < MIN(tallies->len, most); i++) {
        Tally tally = g_array_index(tallies, Tally, i);
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (int exercise = 0; exercise < EXERCISE_COUNT; exercise++) {
            if ((tally.exercises & BIT(exercise)) != 0) {
                g_ptr_array_add(names, (char *)EXERCISE_NAMES[exercise]);
            }
        }
        g_autofree char *where = text_joined(names, ", ");
        g_autofree char *lead = g_strdup_printf("  %4d  ", tally.students);
        g_autofree char *line =
            g_strdup_printf("%s, in %s: %s", tally.id, where, lesson_for(tally.id)->headline);
        text_append_wrapped(out, lead, line);
    }
}

static void add_pass_rate(GString *out, const GPtrArray *marks, ExerciseId exercise,
                          const char *name) {
    const char *interned = g_intern_string(name);
    int ran = 0;
    int passed = 0;
    FOR_EACH (Mark, mark, marks) {
        const ExerciseMark *part = &mark->exercises[exercise];
        ran += part->was_run;
        passed += part->was_run && !g_ptr_array_find(part->failed, interned, NULL);
    }
    g_autofree char *rate = ran > 0 ? g_strdup_printf("%d%%", percent(passed, ran)) : g_strdup("-");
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
            int count = 0;
            FOR_EACH (Mark, mark, marks) {
                count += number < strlen(mark->answers) && mark->answers[number] == letter;
            }
            unanswered -= count;
            g_string_append_printf(out, "  %c%c %-4d", letter, letter == question->key ? '*' : ' ',
                                   count);
        }
        g_string_append_printf(out, "  none %d\n", unanswered);
    }
}

void summary_add_figures(GString *out, const ClassReport *report, bool in_full) {
    g_autoptr(GPtrArray) marks = g_ptr_array_new();
    FOR_EACH (Row, row, report->rows) {
        if (row->mark != NULL && row->mark->score != SCORE_UNKNOWN) {
            g_ptr_array_add(marks, row->mark);
        }
    }
    add_distribution(out, report);
    add_exercises(out, report, marks);
    add_mistakes(out, marks, in_full ? MISTAKES_IN_FULL : MISTAKES_IN_SHORT);
    if (in_full) {
        add_scenarios(out, report->course, marks);
        add_quiz(out, report->course, marks);
    }
}
