#include "class/row.h"
#include "base/error.h"
#include "base/text.h"

const char *const ROW_STATUS_NAMES[] = {"graded",     "provisional", "empty",
                                        "unreadable", "error",       "overridden"};

static void row_free(void *data) {
    Row *row = data;
    g_clear_pointer(&row->result, result_free);
    g_ptr_array_unref(row->notes);
    g_ptr_array_unref(row->holds);
    g_ptr_array_unref(row->history);
    g_ptr_array_unref(row->people);
    g_ptr_array_unref(row->recorded.comments);
    g_ptr_array_unref(row->recorded.steps);
    g_ptr_array_unref(row->feedback);
    g_free(row->by_hand);
    g_free(row->shown_name);
    g_free(row);
}

GPtrArray *rows_new(const Class *class) {
    GPtrArray *rows = g_ptr_array_new_with_free_func(row_free);
    FOR_EACH (Student, student, class->students) {
        Row *row = g_new(Row, 1);
        *row = (Row){.student = student,
                     .notes = texts_new(),
                     .holds = texts_new(),
                     .history = texts_new(),
                     .people = people_new(),
                     .recorded = {.score = NAN, .steps = texts_new(), .comments = texts_new()},
                     .feedback = texts_new(),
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

static char *lines_to_change(const ExerciseResult *exercise) {
    g_autoptr(GPtrArray) lines = texts_new();
    FOR_EACH (Finding, finding, exercise->findings) {
        const Change *change = &finding->change;
        g_autofree char *line =
            change->file != NULL ? g_strdup_printf("%s:%d", change->file, change->line) : NULL;
        if (line != NULL && !texts_hold(lines, line)) {
            texts_add(lines, "%s", line);
        }
    }
    return text_joined(lines, " and ");
}

GPtrArray *row_near_misses(const Row *row) {
    GPtrArray *misses = texts_new();
    const GPtrArray *exercises = row->result != NULL ? row->result->exercises : NULL;

    FOR_EACH (ExerciseResult, exercise, exercises) {
        int if_mended = exercise_result_score_if_mended(exercise);
        if (if_mended != SCORE_UNKNOWN) {
            g_autofree char *lines = lines_to_change(exercise);
            texts_add(misses, "%s has %d/%d, and would have %d after a small edit%s%s",
                      exercise->exercise->name, exercise_result_score(exercise),
                      exercise_result_max_score(exercise), if_mended,
                      lines[0] != '\0' ? " to " : "", lines);
        }
    }
    return misses;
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

/* The gradebook's spelling, where there is one. A team keeps its own name. */
static const char *usual_name(const Row *row) {
    return row->people->len == 1 ? ((const Person *)g_ptr_array_index(row->people, 0))->name
                                 : row->student->label;
}

void rows_choose_shown_names(const GPtrArray *rows) {
    g_autoptr(GHashTable) by_name = lists_by_text();
    FOR_EACH (Row, row, rows) {
        list_under(by_name, usual_name(row), row);
    }

    FOR_EACH (Row, row, rows) {
        const GPtrArray *namesakes = g_hash_table_lookup(by_name, usual_name(row));
        const char *id = row->student->id[0] != '\0' ? row->student->id : row->student->key;
        row->shown_name = namesakes != NULL && namesakes->len > 1
                              ? g_strdup_printf("%s (%s)", usual_name(row), id)
                              : g_strdup(usual_name(row));
    }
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
