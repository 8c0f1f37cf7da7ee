#include "class/row.h"
#include "base/error.h"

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

static char letter_for(const AnswerResult *given) {
    if (given->answer[0] == '\0') {
        return '-';
    }
    if (given->question->type == ASK_CHOICE) {
        return given->answer[0];
    }
    return given->is_right ? ANSWERED_RIGHTLY : ANSWERED_WRONGLY;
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
        mark->answers[i] = letter_for(g_ptr_array_index(result->quiz.answers, i));
    }
    mark->quiz_student = g_strdup(result->quiz.student);
    if (result->quiz.has_file && result->quiz.problems->len > 0) {
        mark->quiz_problem = g_strdup(g_ptr_array_index(result->quiz.problems, 0));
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
            if (exercise->is_itemised) {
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
    g_free(mark->quiz_student);
    g_free(mark->quiz_problem);
    g_free(mark);
}

static void row_free(void *data) {
    Row *row = data;
    g_clear_pointer(&row->mark, mark_free);
    g_ptr_array_unref(row->notes);
    g_ptr_array_unref(row->people);
    g_ptr_array_unref(row->comments);
    g_ptr_array_unref(row->account);
    g_ptr_array_unref(row->feedback);
    g_free(row->by_hand);
    g_free(row);
}

GPtrArray *rows_new(const Class *class) {
    GPtrArray *rows = g_ptr_array_new_with_free_func(row_free);
    FOR_EACH (Student, student, class->students) {
        Row *row = g_new(Row, 1);
        *row = (Row){.student = student,
                     .notes = texts_new(),
                     .people = people_new(),
                     .comments = texts_new(),
                     .account = texts_new(),
                     .feedback = texts_new(),
                     .score = NAN,
                     .previous_score = NAN};
        g_ptr_array_add(rows, row);
    }
    return rows;
}

static void person_free(void *data) {
    Person *person = data;
    g_free(person->key);
    g_free(person->name);
    g_ptr_array_unref(person->ids);
    g_free(person);
}

GPtrArray *people_new(void) {
    return g_ptr_array_new_with_free_func(person_free);
}

Person *people_add(GPtrArray *people, const char *key, const char *name) {
    Person *person = g_new(Person, 1);
    *person = (Person){identity_folded(key), text_safe_line(name), texts_new()};
    g_ptr_array_add(people, person);
    return person;
}

GHashTable *lists_by_text(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

void list_under(GHashTable *lists, const char *text, void *item) {
    if (text[0] == '\0') {
        return;
    }
    if (!g_hash_table_contains(lists, text)) {
        g_hash_table_insert(lists, g_strdup(text), g_ptr_array_new());
    }
    array_add_once(g_hash_table_lookup(lists, text), item);
}

GHashTable *rows_by_name(const GPtrArray *rows) {
    GHashTable *by_name = lists_by_text();

    FOR_EACH (Row, row, rows) {
        g_auto(GStrv) names = student_names(row->student);
        for (char **name = names; *name != NULL; name++) {
            list_under(by_name, *name, row);
        }
        FOR_EACH (Person, person, row->people) {
            FOR_EACH (char, id, person->ids) {
                list_under(by_name, id, row);
            }
        }
    }
    return by_name;
}

Row *row_named(GHashTable *by_name, const char *name, const char *place, GError **error) {
    g_autofree char *folded = identity_folded(name);
    const GPtrArray *found = g_hash_table_lookup(by_name, folded);
    if (found == NULL) {
        return NULL;
    }

    Row *row = g_ptr_array_index(found, 0);
    if (found->len > 1) {
        return fail_input(error, "%s: \"%s\" could be %s or %s. Use one of those", place, name,
                          row->student->key,
                          ((const Row *)g_ptr_array_index(found, 1))->student->key);
    }

    g_auto(GStrv) own_names = student_names(row->student);
    if (row->people->len > 1 && !g_strv_contains((const char *const *)own_names, folded)) {
        return fail_input(
            error, "%s: \"%s\" is one of a team, which has one score. To mean them all, write %s",
            place, name, row->student->key);
    }
    return row;
}
