#include "class/ledger.h"

#include "base/each.h"
#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"

#include <math.h>

enum { LEDGER_FORMAT = 1 };

#define LEDGER_SHAPE "{s:i, s:s, s:i, s:i, s:i, s:o}"
#define ENTRY_SHAPE "{s:s, s:s, s:o, s:b, s:i, s:i}"

static void entry_free(void *entry) {
    g_free(((Entry *)entry)->key);
    g_free(((Entry *)entry)->name);
    g_free(entry);
}

void ledger_free(Ledger *ledger) {
    g_free(ledger->folder);
    g_free(ledger->assignment);
    g_hash_table_unref(ledger->by_key);
    g_ptr_array_unref(ledger->entries);
    g_free(ledger);
}

static bool read_entry(Ledger *ledger, json_t *object) {
    Entry entry = {0};
    const char *key = NULL;
    const char *name = NULL;
    json_t *score = NULL;
    int handed_in = 0;
    if (json_unpack(object, ENTRY_SHAPE, "key", &key, "name", &name, "score", &score, "handed_in",
                    &handed_in, "grace_left", &entry.grace_left, "grace_spent",
                    &entry.grace_spent) != 0) {
        return false;
    }

    entry.key = text_safe_line(key);
    entry.name = text_safe_line(name);
    entry.score = json_is_number(score) ? json_number_value(score) : NAN;
    entry.handed_in = handed_in;

    Entry *added = g_memdup2(&entry, sizeof entry);
    g_ptr_array_add(ledger->entries, added);
    g_hash_table_insert(ledger->by_key, added->key, added);
    return true;
}

Ledger *ledger_load(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, LEDGER_FILE, NULL);
    json_auto_t *whole = json_load_file(path, 0, NULL);
    g_autoptr(Ledger) ledger = g_new(Ledger, 1);
    *ledger = (Ledger){.folder = text_safe_line(folder),
                       .entries = g_ptr_array_new_with_free_func(entry_free),
                       .by_key = g_hash_table_new(g_str_hash, g_str_equal)};

    int format = 0;
    const char *assignment = NULL;
    json_t *people = NULL;
    bool read = json_unpack(whole, LEDGER_SHAPE, "format", &format, "assignment", &assignment,
                            "position", &ledger->position, "max_score", &ledger->max_score,
                            "grace_days", &ledger->grace_days, "people", &people) == 0 &&
                format == LEDGER_FORMAT;
    for (size_t i = 0; read && i < json_array_size(people); i++) {
        read = read_entry(ledger, json_array_get(people, i));
    }
    if (!read) {
        return fail_input(error,
                          "%s holds no finished results of a whole class from this version. Run "
                          "batch or merge into it again",
                          folder);
    }

    g_autofree char *whole_path = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(whole_path);
    ledger->assignment = text_safe_line(assignment[0] != '\0' ? assignment : name);
    return g_steal_pointer(&ledger);
}

static GPtrArray *ledgers_in(char *const *folders, const char *out, GError **error) {
    g_autoptr(GPtrArray) ledgers = g_ptr_array_new();
    g_autofree char *whole_out = g_canonicalize_filename(out, NULL);
    g_autofree char *parent = g_path_get_dirname(whole_out);
    g_autoptr(GPtrArray) names = folders == NULL ? folder_list(parent, NULL) : NULL;
    g_ptr_array_set_free_func(ledgers, (GDestroyNotify)ledger_free);

    FOR_EACH (char, name, names) {
        g_autofree char *folder = g_build_filename(parent, name, NULL);
        Ledger *ledger = ledger_load(folder, NULL);
        if (ledger != NULL) {
            g_ptr_array_add(ledgers, ledger);
        }
    }
    for (; folders != NULL && *folders != NULL; folders++) {
        Ledger *ledger = ledger_load(*folders, error);
        if (ledger == NULL) {
            return NULL;
        }
        g_ptr_array_add(ledgers, ledger);
    }
    return g_steal_pointer(&ledgers);
}

GPtrArray *ledgers_before(const Course *course, char *const *folders, const char *out,
                          const char **missing, GError **error) {
    g_autoptr(GPtrArray) found = ledgers_in(folders, out, error);
    g_autoptr(GPtrArray) earlier = g_ptr_array_new_with_free_func((GDestroyNotify)ledger_free);
    *missing = NULL;
    if (found == NULL) {
        return NULL;
    }

    const GPtrArray *assignments = course->assignment != NULL ? course->assignments : NULL;
    FOR_EACH (Assignment, assignment, assignments) {
        if (assignment == course->assignment) {
            break;
        }

        const Ledger *taken = NULL;
        for (guint i = found->len; i-- > 0;) {
            const Ledger *ledger = g_ptr_array_index(found, i);
            if (ledger->position < 0 || !text_same_name(ledger->assignment, assignment->name)) {
                continue;
            }
            if (taken != NULL) {
                return fail_input(
                    error, "%s and %s both hold results of %s. Name the right ones with --earlier",
                    ledger->folder, taken->folder, assignment->name);
            }
            taken = ledger;
            g_ptr_array_add(earlier, g_ptr_array_steal_index(found, i));
        }
        *missing = *missing == NULL && taken == NULL ? assignment->name : *missing;
    }
    return g_steal_pointer(&earlier);
}

void rows_name_people(const GPtrArray *rows, Layout layout) {
    FOR_EACH (Row, row, rows) {
        const Student *student = row->student;
        if (row->people->len > 0) {
            continue;
        }

        /* Moodle's numbers last for one assignment. The label tells two of one name apart. */
        const char *key =
            layout != LAYOUT_MOODLE && student->id[0] != '\0' ? student->id : student->label;
        people_add(row->people, student->email[0] != '\0' ? student->email : key, student->label);
    }
}

static int grace_left_of(const Person *person, const GPtrArray *earlier, int grace_days) {
    FOR_EACH (Ledger, ledger, earlier) {
        const Entry *entry = g_hash_table_lookup(ledger->by_key, person->key);
        grace_days -= entry != NULL ? entry->grace_spent : 0;
    }
    return MAX(grace_days, 0);
}

void rows_recall_grace(const GPtrArray *rows, const GPtrArray *earlier, int grace_days) {
    FOR_EACH (Row, row, rows) {
        row->lateness.grace_left = grace_days;
        FOR_EACH (Person, person, row->people) {
            row->lateness.grace_left =
                MIN(row->lateness.grace_left, grace_left_of(person, earlier, grace_days));
        }
    }
}

static bool knows_any(const Ledger *ledger, const GPtrArray *rows) {
    FOR_EACH (Row, row, rows) {
        FOR_EACH (Person, person, row->people) {
            if (g_hash_table_contains(ledger->by_key, person->key)) {
                return true;
            }
        }
    }
    return false;
}

const Ledger *ledger_of_strangers(const GPtrArray *earlier, const GPtrArray *rows) {
    FOR_EACH (Ledger, ledger, earlier) {
        if (!knows_any(ledger, rows)) {
            return ledger;
        }
    }
    return NULL;
}

static json_t *entry_json(const Person *person, const Row *row, bool handed_in, int grace_left) {
    bool is_final = row != NULL && row_is_final(row);
    return json_pack(ENTRY_SHAPE, "key", person->key, "name", person->name, "score",
                     is_final ? json_real(row->recorded.score) : json_null(), "handed_in",
                     handed_in, "grace_left",
                     row != NULL && row->lateness.is_late ? grace_left : -1, "grace_spent",
                     row != NULL ? row->lateness.grace_spent : 0);
}

char *ledger_text(const Course *course, int max_score, const GPtrArray *rows,
                  const GPtrArray *absent, const GPtrArray *unsettled, const GPtrArray *earlier) {
    json_t *people = json_array();
    FOR_EACH (Row, row, rows) {
        FOR_EACH (Person, person, row->people) {
            json_array_append_new(
                people, entry_json(person, row, true,
                                   grace_left_of(person, earlier, course->late.grace_days)));
        }
    }
    FOR_EACH (Person, person, absent) {
        json_array_append_new(people, entry_json(person, NULL, false, 0));
    }
    FOR_EACH (Person, person, unsettled) {
        json_array_append_new(people, entry_json(person, NULL, true, 0));
    }

    guint position = 0;
    bool is_listed = g_ptr_array_find(course->assignments, course->assignment, &position);
    return json_document(json_pack(LEDGER_SHAPE, "format", LEDGER_FORMAT, "assignment",
                                   is_listed ? course->assignment->name : "", "position",
                                   is_listed ? (int)position : -1, "max_score", max_score,
                                   "grace_days", course->late.grace_days, "people", people),
                         10);
}
