#include "report/class_figures.h"

#include "base/each.h"
#include "base/text.h"

#include <string.h>

static int compare_scores(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

Distribution class_distribution(const ClassReport *report) {
    g_autoptr(GArray) scores = g_array_new(FALSE, FALSE, sizeof(double));
    Distribution spread = {.tallest = 1};
    FOR_EACH (Row, row, report->rows) {
        if (!isnan(row->score)) {
            int band =
                (int)fmin(row->score * SCORE_BANDS / MAX(report->max_score, 1), SCORE_BANDS - 1);
            spread.bands[band]++;
            spread.tallest = MAX(spread.tallest, spread.bands[band]);
            spread.mean += row->score;
            g_array_append_val(scores, row->score);
        }
    }
    spread.count = (int)scores->len;
    if (spread.count > 0) {
        g_array_sort(scores, compare_scores);
        const double *sorted = &g_array_index(scores, double, 0);
        spread.mean /= spread.count;
        spread.median = (sorted[(spread.count - 1) / 2] + sorted[spread.count / 2]) / 2;
        spread.lowest = sorted[0];
        spread.highest = sorted[spread.count - 1];
    }
    return spread;
}

GPtrArray *class_marks(const ClassReport *report) {
    GPtrArray *marks = g_ptr_array_new();
    FOR_EACH (Row, row, report->rows) {
        if (row->mark != NULL && row->mark->score != SCORE_UNKNOWN) {
            g_ptr_array_add(marks, row->mark);
        }
    }
    return marks;
}

int class_count_status(const GPtrArray *marks, ExerciseId exercise, Status status) {
    int count = 0;
    FOR_EACH (Mark, mark, marks) {
        count += mark->exercises[exercise].status == status;
    }
    return count;
}

int class_count_answer(const GPtrArray *marks, guint question, int letter) {
    int count = 0;
    FOR_EACH (Mark, mark, marks) {
        count += question < strlen(mark->answers) && mark->answers[question] == letter;
    }
    return count;
}

static int compare_tallies(const void *left, const void *right) {
    const Tally *a = left;
    const Tally *b = right;
    return a->students != b->students ? b->students - a->students : strcmp(a->id, b->id);
}

GArray *class_mistakes(const GPtrArray *marks) {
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

char *tally_exercises(Tally tally) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int exercise = 0; exercise < EXERCISE_COUNT; exercise++) {
        if ((tally.exercises & BIT(exercise)) != 0) {
            g_ptr_array_add(names, (char *)EXERCISE_NAMES[exercise]);
        }
    }
    return text_joined(names, ", ");
}

int class_pass_rate(const GPtrArray *marks, ExerciseId exercise, const char *name) {
    const char *interned = g_intern_string(name);
    int ran = 0;
    int passed = 0;
    FOR_EACH (Mark, mark, marks) {
        const ExerciseMark *part = &mark->exercises[exercise];
        ran += part->was_run;
        passed += part->was_run && !g_ptr_array_find(part->failed, interned, NULL);
    }
    return ran > 0 ? percent(passed, ran) : -1;
}
