#include "class/history.h"

#include "base/fields.h"
#include "base/json.h"
#include "base/moment.h"
#include "base/sheet.h"
#include "base/text.h"
#include "class/student_file.h"
#include "submission/handin.h"
#include "submission/uploads.h"

#include <string.h>

/* An LMS keeps two decimals. */
#define SAME_GRADE 0.006

/* Formats 1 to 3 say who was in the class only in grades.csv. */
static void recall_from_grades(const Store *store, Layout layout) {
    g_autofree char *path = store_path(store, "grades.csv", NULL);
    g_autoptr(Sheet) sheet = sheet_load(path, NULL);
    const GPtrArray *lines = sheet != NULL ? sheet->rows : NULL;

    FOR_EACH (SheetRow, line, lines) {
        const SheetRow *header = g_ptr_array_index(lines, 0);
        const char *key = sheet_cell(line, sheet_column(header, "folder"));
        const char *name = sheet_cell(line, 0);
        gint64 time = 0;
        if (json_object_get(store_memory(store, "scores", NULL), key) == NULL) {
            continue;
        }

        moment_parse(sheet_cell(line, sheet_column(header, "submitted")), &time);
        bool is_late = sheet_cell(line, sheet_column(header, "late"))[0] != '\0';
        json_object_set_new(store_memory(store, "students", NULL), key,
                            json_pack("{s:s, s:s, s:s, s:s, s:s, s:i, s:[{s:I, s:b, s:b}]}", "name",
                                      name, "id", sheet_cell(line, sheet_column(header, "id")),
                                      "email", "", "label", name, "key", key, "layout", layout,
                                      "handins", "time", (json_int_t)time, "flagged_late",
                                      is_late && time == 0, "has_files", false));
    }
}

static void give_stored_work(const Store *store, Student *student) {
    g_autofree char *files = store_path(store, student->key, "files");
    const Handin *handin = g_ptr_array_index(student->handins, 0);

    g_ptr_array_set_size(handin->uploads, 0);
    if (!uploads_from_folder(handin->uploads, files, HANDIN_MOST_DEPTH, HANDIN_MOST_ENTRIES,
                             NULL)) {
        Upload *lost = upload_new("work/");
        lost->damaged = true;
        lost->refusal = g_strdup("it could not be read in the download that had it");
        g_ptr_array_add(handin->uploads, lost);
    }
}

void history_keep_absent(const Store *store, Class *class) {
    json_t *students = store_memory(store, "students", NULL);
    if (json_object_size(students) == 0) {
        recall_from_grades(store, class->layout);
    }

    g_autoptr(GHashTable) present = text_table_new();
    FOR_EACH (Student, student, class->students) {
        g_hash_table_add(present, g_strdup(student->key));
        if (student->id[0] != '\0') {
            g_hash_table_add(present, g_strconcat("id ", student->id, NULL));
        }
    }

    const char *key = NULL;
    json_t *stored = NULL;
    json_object_foreach (students, key, stored) {
        g_autofree char *id = g_strconcat("id ", json_text_at(stored, "id"), NULL);
        bool is_here = g_hash_table_contains(present, key) || g_hash_table_contains(present, id);

        /* To remove a student's folder is the way to drop them. */
        bool was_dropped =
            json_is_number(json_object_get(store_memory(store, "scores", NULL), key)) &&
            !store_has_files(store, key);
        Student *student = is_here || was_dropped ? NULL : student_from_json(stored, class);
        if (student != NULL) {
            student->is_kept = true;
            student->kept_from = (Layout)CLAMP(
                json_integer_value(json_object_get(stored, "layout")), 0, LAYOUT_COUNT - 1);
            give_stored_work(store, student);
        }
    }
    class_sort(class);
}

void history_check_basis(const Store *store, Row *row, const char *decision, const char *words,
                         const char *sort, const char *basis) {
    json_t *decisions = store_memory(store, "decisions", row->student->key);
    g_autofree char *said =
        g_strconcat(words, "\n", row->override != NULL ? row->override->confirmation : "", NULL);
    const json_t *known = json_object_get(decisions, decision);

    if (g_strcmp0(json_text_at(known, "said"), said) != 0) {
        json_object_set_new(decisions, decision,
                            json_pack("{s:s, s:s}", "said", said, "basis", basis));
    } else if (g_strcmp0(json_text_at(known, "basis"), basis) != 0) {
        g_autofree char *now = moment_text(g_get_real_time() / G_USEC_PER_SEC);
        texts_add(row->holds,
                  "the %s has changed since %s was given. Change or remove that, or keep it with "
                  "\"confirm: %.19s\" in their override",
                  sort, decision, now);
    }
}

static char *cause_of(const json_t *last, const json_t *entry, const Row *row) {
    g_autoptr(GPtrArray) causes = texts_new();

    if (last == NULL) {
        texts_add(causes, "first graded");
    } else if (json_object_get(last, "work") != NULL &&
               !json_equal(json_object_get(last, "work"), json_object_get(entry, "work"))) {
        texts_add(causes, "other work was graded");
    } else if (!json_equal(json_object_get(last, "graded"), json_object_get(entry, "graded"))) {
        texts_add(causes, "graded again, with a changed course or grader");
    } else if (row->recorded.steps->len == 0) {
        texts_add(causes, "a penalty or an override no longer applies");
    }
    texts_add_all(causes, row->recorded.steps);
    return text_joined(causes, "; ");
}

static void add_score(const Store *store, json_t *entries, const Row *row) {
    const json_t *last = json_array_get(entries, json_array_size(entries) - 1);
    g_autofree char *work = store_work_digest(store, row->student->key);
    g_autofree char *score =
        isnan(row->recorded.score) ? g_strdup("no score") : text_points(row->recorded.score);
    if (g_strcmp0(json_text_at(last, "score"), score) == 0) {
        return;
    }

    g_autofree char *now = moment_text(g_get_real_time() / G_USEC_PER_SEC);
    json_t *entry =
        json_pack("{s:s, s:s, s:s, s:i}", "time", now, "score", score, "work", work, "graded",
                  row->result != NULL ? result_score(row->result) : SCORE_UNKNOWN);
    g_autofree char *cause = cause_of(last, entry, row);
    json_object_set_new(entry, "cause", json_safe_text(cause));
    json_array_append_new(entries, entry);
}

static void recall_history(const Store *store, Row *row) {
    json_t *histories = store_memory(store, "history", NULL);
    const char *key = row->student->key;
    const json_t *score = json_object_get(store_memory(store, "scores", NULL), key);

    row->is_new = score == NULL;
    row->previous_score = json_is_number(score) ? json_number_value(score) : NAN;
    if (!json_is_array(json_object_get(histories, key))) {
        g_autofree char *old = text_points(row->previous_score);
        json_object_set_new(histories, key,
                            isnan(row->previous_score)
                                ? json_array()
                                : json_pack("[{s:s, s:s, s:s}]", "time", "earlier", "score", old,
                                            "cause", "from before a history was kept"));
    }

    add_score(store, json_object_get(histories, key), row);
    FOR_EACH_JSON (entry, json_object_get(histories, key)) {
        texts_add(row->history, "%s  %s  %s", json_text_at(entry, "time"),
                  json_text_at(entry, "score"), json_text_at(entry, "cause"));
    }
}

bool history_add_scores(const Store *store, const GPtrArray *rows, Layout layout, GError **error) {
    json_t *students = store_memory(store, "students", NULL);
    json_object_clear(students);

    FOR_EACH (Row, row, rows) {
        const Student *student = row->student;
        recall_history(store, row);
        json_object_set_new(store_memory(store, "names", NULL), student->key,
                            json_safe_text(row->shown_name));
        if (!student->is_added) {
            json_t *stored = student_json(student, row->handin);
            json_object_set_new(stored, "layout",
                                json_integer(student->is_kept ? student->kept_from : layout));
            json_object_set_new(students, student->key, stored);
        }

        g_autofree char *name = g_build_filename(student->key, "history.txt", NULL);
        g_autofree char *lines = text_joined(row->history, "\n");
        g_autofree char *text = g_strconcat(lines, "\n", NULL);
        if (row->result != NULL && !store_save_file(store, name, text, strlen(text), error)) {
            return false;
        }
    }
    return true;
}

bool sent_holds(json_t *sent, double grade) {
    for (size_t i = json_array_size(sent); i-- > 0;) {
        if (fabs(json_number_value(json_array_get(sent, i)) - grade) < SAME_GRADE) {
            for (size_t older = 0; older < i; older++) {
                json_array_remove(sent, 0);
            }
            return true;
        }
    }
    return false;
}

void sent_add(json_t *sent, double grade) {
    const json_t *last = json_array_get(sent, json_array_size(sent) - 1);
    if (last == NULL || fabs(json_number_value(last) - grade) >= SAME_GRADE) {
        json_array_append_new(sent, json_real(grade));
    }
}
