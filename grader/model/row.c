#include "model/row.h"

const char *const ROW_STATUS_NAMES[] = {"graded",     "provisional", "empty",
                                        "unreadable", "error",       "overridden"};

static void exercise_mark_free(void *data) {
    ExerciseMark *mark = data;
    g_ptr_array_unref(mark->failed);
    g_ptr_array_unref(mark->findings);
    g_array_unref(mark->losses);
    g_free(mark);
}

Mark *mark_new(void) {
    Mark *mark = g_new0(Mark, 1);
    mark->exercises = g_ptr_array_new_with_free_func(exercise_mark_free);
    return mark;
}

ExerciseMark *mark_add_exercise(Mark *mark, const char *name) {
    ExerciseMark *part = g_new(ExerciseMark, 1);
    *part = (ExerciseMark){.name = g_intern_string(name),
                           .failed = g_ptr_array_new(),
                           .findings = g_ptr_array_new(),
                           .losses = ints_new()};
    g_ptr_array_add(mark->exercises, part);
    return part;
}

const ExerciseMark *mark_of(const Mark *mark, const Exercise *exercise) {
    FOR_EACH (ExerciseMark, part, mark->exercises) {
        if (part->name == exercise->name) {
            return part;
        }
    }
    return NULL;
}

static void add_failed(ExerciseMark *mark, const GArray *scenarios) {
    for (guint i = 0; i < scenarios->len; i++) {
        ScenarioResult scenario = g_array_index(scenarios, ScenarioResult, i);
        mark->was_run = true;
        if (!scenario.passed) {
            g_ptr_array_add(mark->failed, (char *)g_intern_string(scenario.name));
        }
    }
}

Mark *mark_from_result(const Result *result, const char *fingerprint) {
    Mark *mark = mark_new();
    mark->fingerprint = g_strdup(fingerprint);
    mark->score = result_score(result);
    mark->max_score = result_max_score(result);
    mark->provisional = result->left_out->len > 0;
    mark->quiz_score = result->quiz.marked ? result->quiz.score : SCORE_UNKNOWN;
    mark->answers = g_strnfill(result->quiz.answers->len, '-');

    for (guint i = 0; i < result->quiz.answers->len; i++) {
        char answer = g_array_index(result->quiz.answers, AnswerResult, i).answer;
        if (answer != 0) {
            mark->answers[i] = answer;
        }
    }

    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        ExerciseMark *part = mark_add_exercise(mark, exercise->exercise->name);
        part->status = exercise->status;
        part->score = exercise_result_score(exercise);
        add_failed(part, exercise->scenarios);
        add_failed(part, exercise->withheld);
        g_autoptr(GPtrArray) causes = exercise_causes(exercise);
        FOR_EACH (Cause, cause, causes) {
            g_ptr_array_add(part->findings, (char *)cause->id);
            if (result_is_priced(exercise)) {
                ints_add(part->losses, cause->points_lost);
            }
        }
    }

    return mark;
}

void mark_free(Mark *mark) {
    g_ptr_array_unref(mark->exercises);
    g_free(mark->fingerprint);
    g_free(mark->answers);
    g_free(mark);
}

static void row_free(void *data) {
    Row *row = data;
    g_clear_pointer(&row->mark, mark_free);
    g_ptr_array_unref(row->notes);
    g_free(row);
}

GPtrArray *rows_new(const Class *class) {
    GPtrArray *rows = g_ptr_array_new_with_free_func(row_free);
    FOR_EACH (Student, student, class->students) {
        Row *row = g_new(Row, 1);
        *row = (Row){.student = student, .notes = texts_new(), .score = NAN, .previous_score = NAN};
        g_ptr_array_add(rows, row);
    }
    return rows;
}
