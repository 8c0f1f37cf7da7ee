#include "class/summary_figures.h"
#include "base/text.h"
#include "kinds/maps.h"
#include "model/lessons.h"

#include <string.h>

/* What an answer is counted under if it is no single choice. */
enum { GROUP_RIGHT, GROUP_WRONG };

static int compare_scores(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static Distribution distribution_of(const ClassReport *report) {
    double sum = 0;
    g_autoptr(GArray) scores = g_array_new(FALSE, FALSE, sizeof(double));
    Distribution spread = {.tallest = 1};
    FOR_EACH (Row, row, report->rows) {
        if (!isnan(row->recorded.score)) {
            int band = (int)fmin(row->recorded.score * SCORE_BANDS / MAX(report->max_score, 1),
                                 SCORE_BANDS - 1);
            spread.bands[band]++;
            spread.tallest = MAX(spread.tallest, spread.bands[band]);
            sum += row->recorded.score;
            g_array_append_val(scores, row->recorded.score);
        }
    }

    static const double none[] = {0};
    g_array_sort(scores, compare_scores);
    const double *sorted = scores->len > 0 ? &g_array_index(scores, double, 0) : none;
    int count = MAX((int)scores->len, 1);
    double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;

    spread.count = (int)scores->len;
    spread.sentence = g_strdup_printf("mean %.1f, median %g, lowest %g, highest %g", sum / count,
                                      median, sorted[0], sorted[count - 1]);
    return spread;
}

static void exercise_figures_free(void *figures) {
    g_hash_table_unref(((ExerciseFigures *)figures)->failures);
    g_free(figures);
}

static void mistake_free(void *data) {
    CommonMistake *mistake = data;
    g_ptr_array_unref(mistake->rows);
    g_ptr_array_unref(mistake->exercises);
    g_free(mistake);
}

static CommonMistake *mistake_for(GPtrArray *mistakes, const Course *course, const char *id) {
    FOR_EACH (CommonMistake, mistake, mistakes) {
        if (mistake->id == id) {
            return mistake;
        }
    }

    CommonMistake *added = g_new(CommonMistake, 1);
    *added = (CommonMistake){.id = id,
                             .headline = lesson_for(course, id)->headline,
                             .rows = g_ptr_array_new(),
                             .exercises = g_ptr_array_new()};
    g_ptr_array_add(mistakes, added);
    return added;
}

static int compare_mistakes(const void *left, const void *right) {
    const CommonMistake *a = *(CommonMistake *const *)left;
    const CommonMistake *b = *(CommonMistake *const *)right;
    if (a->rows->len != b->rows->len) {
        return (int)b->rows->len - (int)a->rows->len;
    }
    return a->teachability != b->teachability ? b->teachability - a->teachability
                                              : strcmp(a->id, b->id);
}

/* A symptom's price varies, and so does that of a fault in memory, which is as good as a name. */
static int teachability_of(const char *id) {
    g_auto(GStrv) is_of_memory = text_match("leak|overrun|free$|uninitialised", id);
    Severity severity = lesson_severity(id);

    if (g_str_has_prefix(id, "hidden-")) {
        return 0;
    }
    return is_of_memory != NULL || (severity != SEVERITY_VARIES && severity != SEVERITY_ALL) ? 2
                                                                                             : 1;
}

static void count_failures(ExerciseFigures *figures, const GArray *scenarios) {
    for (guint i = 0; i < scenarios->len; i++) {
        ScenarioResult scenario = g_array_index(scenarios, ScenarioResult, i);
        int count = GPOINTER_TO_INT(g_hash_table_lookup(figures->failures, scenario.name));
        g_hash_table_insert(figures->failures, (char *)scenario.name,
                            GINT_TO_POINTER(count + !scenario.passed));
    }
}

static void count_exercise(ClassFigures *class, ExerciseFigures *figures, Row *row) {
    static const char *const no_lesson[] = {"file-missing", "not-started", "not-run", NULL};
    const Exercise *exercise = figures->exercise;
    const ExerciseResult *graded = result_find_exercise(row->result, exercise);
    if (graded == NULL) {
        return;
    }

    figures->statuses[graded->status]++;
    figures->ran += exercise_was_run(graded);
    count_failures(figures, graded->scenarios);
    count_failures(figures, graded->withheld);

    g_autoptr(GPtrArray) causes = exercise_causes(graded);
    FOR_EACH (Cause, cause, causes) {
        if (!g_strv_contains(no_lesson, cause->id)) {
            CommonMistake *mistake = mistake_for(class->mistakes, exercise->course, cause->id);
            mistake->teachability = teachability_of(cause->id);
            mistake->points_lost += cause->points_lost;
            array_add_once(mistake->rows, row);
            array_add_once(mistake->exercises, (char *)exercise->name);
        }
    }
}

static int group_of(const AnswerResult *given) {
    if (given->question->type == ASK_CHOICE) {
        return given->answer[0] - 'A';
    }
    return given->is_right ? GROUP_RIGHT : GROUP_WRONG;
}

static void count_row(ClassFigures *class, Row *row) {
    bool any_ran = false;
    FOR_EACH (ExerciseResult, graded, row->result->exercises) {
        any_ran |= exercise_was_run(graded);
    }
    class->marked++;
    class->ran += any_ran;
    FOR_EACH (ExerciseFigures, figures, class->exercises) {
        count_exercise(class, figures, row);
    }

    const GPtrArray *answers = row->result->quiz.answers;
    for (guint i = 0; i < answers->len; i++) {
        const AnswerResult *given = g_ptr_array_index(answers, i);
        int group = group_of(given);
        if (given->answer[0] != '\0' && group >= 0 && group < QUIZ_MOST_OPTIONS) {
            class->answers[i][group]++;
        }
    }
}

ClassFigures *class_figures(const ClassReport *report) {
    const Course *course = report->course;
    ClassFigures *class = g_new(ClassFigures, 1);
    *class = (ClassFigures){.scores = distribution_of(report),
                            .exercises = g_ptr_array_new_with_free_func(exercise_figures_free),
                            .mistakes = g_ptr_array_new_with_free_func(mistake_free),
                            .answers = g_malloc0_n(course->questions->len, sizeof *class->answers)};
    FOR_EACH (Exercise, exercise, course->exercises) {
        ExerciseFigures *figures = g_new(ExerciseFigures, 1);
        *figures =
            (ExerciseFigures){.exercise = exercise, .failures = g_hash_table_new(NULL, NULL)};
        g_ptr_array_add(class->exercises, figures);
    }

    FOR_EACH (Row, row, report->rows) {
        if (row->result != NULL && result_score(row->result) != SCORE_UNKNOWN) {
            count_row(class, row);
        }
    }
    g_ptr_array_sort(class->mistakes, compare_mistakes);
    return class;
}

void class_figures_free(ClassFigures *figures) {
    g_free(figures->scores.sentence);
    g_ptr_array_unref(figures->exercises);
    g_ptr_array_unref(figures->mistakes);
    g_free(figures->answers);
    g_free(figures);
}

int test_pass_rate(const ExerciseFigures *figures, const char *name) {
    int failed = GPOINTER_TO_INT(g_hash_table_lookup(figures->failures, g_intern_string(name)));
    return figures->ran > 0 ? percent(figures->ran - failed, figures->ran) : -1;
}

int scenario_pass_rate(const ExerciseFigures *figures, const Scenario *scenario) {
    return scenario_runs(scenario, figures->exercise) ? test_pass_rate(figures, scenario->name)
                                                      : -1;
}

char *common_mistake_extent(const CommonMistake *mistake) {
    g_autofree char *where = text_joined(mistake->exercises, ", ");
    if (mistake->points_lost == 0) {
        return g_steal_pointer(&where);
    }
    return g_strdup_printf("%s, -%d in all", where, mistake->points_lost);
}

int answer_group_count(const Question *question) {
    return question->type == ASK_CHOICE ? question->option_count : 2;
}

const char *answer_group_name(const Question *question, int group) {
    static const char *const letters[QUIZ_MOST_OPTIONS] = {"A", "B", "C", "D", "E", "F", "G", "H"};
    if (question->type == ASK_CHOICE) {
        return letters[group];
    }
    return group == GROUP_RIGHT ? "right" : "wrong";
}

bool answer_group_is_right(const Question *question, int group) {
    return question->type == ASK_CHOICE && question->key != NULL &&
           strchr(question->key, 'A' + group) != NULL;
}
