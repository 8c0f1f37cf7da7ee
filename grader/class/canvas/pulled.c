#include "class/canvas/pulled.h"

#include "base/fields.h"
#include "base/json.h"
#include "base/moment.h"
#include "base/text.h"
#include "class/canvas/api.h"
#include "class/lms/layout.h"
#include "class/row.h"
#include "submission/names.h"
#include "submission/upload.h"

#include <string.h>

enum { LONGEST_NAME_BYTES = 200 };

json_t *pulled_index(const char *folder) {
    g_autofree char *path = g_build_filename(folder, PULLED_INDEX, NULL);
    return json_load_file(path, 0, NULL);
}

/* A student chooses the name, so it must not lead anywhere else. */
char *pulled_file_path(const char *folder, json_int_t user, const json_t *file) {
    g_autofree char *name =
        text_safe_line(json_text_at(file, "name") != NULL ? json_text_at(file, "name") : "");
    size_t length = strlen(g_strdelimit(name, "/\\", '_'));
    const char *end = name + (length > LONGEST_NAME_BYTES ? length - LONGEST_NAME_BYTES : 0);
    return g_strdup_printf("%s/%lld/%lld/%s%s", folder, user, canvas_id(file, "id"),
                           end[0] == '.' || end[0] == '\0' ? "_" : "", end);
}

static gint64 time_at(const json_t *object, const char *key) {
    gint64 time = 0;
    return json_text_at(object, key) != NULL && moment_parse(json_text_at(object, key), &time)
               ? time
               : 0;
}

/* A teacher's word on lateness outranks the dates. */
static gint64 own_due(const json_t *record) {
    const char *status = json_text_at(record, "late_policy_status");
    gint64 due = time_at(record, "cached_due_date");

    if (g_strcmp0(status, "late") == 0) {
        return time_at(record, "submitted_at") -
               (gint64)json_number_value(json_object_get(record, "seconds_late"));
    }
    if (status != NULL) {
        return NEVER_DUE;
    }

    /* Canvas allows a minute or so, and its own verdict counts. */
    return due != 0 && json_is_false(json_object_get(record, "late"))
               ? MAX(due, time_at(record, "submitted_at"))
               : due;
}

static void add_attempt(Student *student, const char *folder, json_int_t user,
                        const json_t *attempt) {
    Handin *handin = student_handin(student, time_at(attempt, "submitted_at"));

    FOR_EACH_JSON (file, json_object_get(attempt, "files")) {
        g_autofree char *path = pulled_file_path(folder, user, file);
        g_autofree char *plain = canvas_without_suffix(path_name(path));
        Upload *upload = upload_new(plain);
        upload->rank = canvas_id(file, "id");
        g_ptr_array_add(handin->uploads, upload);

        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            upload->damaged = true;
            upload->refusal = g_strdup("it could not be fetched from Canvas. Pull again");
            continue;
        }
        upload->stored = g_strdup(path);
        if (name_has_extension(plain, "h") && !g_str_equal(plain, path_name(path))) {
            g_ptr_array_add(handin->uploads, upload_renamed(upload, path_name(path)));
        }
    }
}

bool pulled_read(Class *class, const char *folder, GError **error) {
    class->layout = LAYOUT_CANVAS_PULL;
    class->canvas = pulled_index(folder);
    if (json_integer_value(json_object_get(class->canvas, "format")) != PULLED_FORMAT ||
        !json_is_array(json_object_get(class->canvas, "users"))) {
        return fail_input(
            error, "the pull into %s did not finish, or is from a newer pathgrade. Pull again",
            folder);
    }

    json_t *records = json_object();
    json_object_set_new(class->canvas, "records", records);
    FOR_EACH_JSON (user, json_object_get(class->canvas, "users")) {
        g_autofree char *id = g_strdup_printf("%lld", json_integer_value(user));
        g_autofree char *path = g_build_filename(folder, id, PULLED_STUDENT, NULL);
        json_auto_t *record = json_load_file(path, 0, NULL);
        if (json_text_at(record, "name") == NULL) {
            return fail_input(error, "%s is missing or damaged. Pull again", path);
        }

        FOR_EACH_JSON (attempt, json_object_get(record, "attempts")) {
            Student *student = class_student(class, json_text_at(record, "name"), id);
            student->own_due = own_due(record);
            add_attempt(student, folder, json_integer_value(user), attempt);
        }
        json_object_del(record, "attempts");
        json_object_set(records, id, record);
    }
    return true;
}

static bool is_called(const json_t *record, const char *id, const char *name) {
    const char *const names[] = {id, json_text_at(record, "name"), json_text_at(record, "login_id"),
                                 json_text_at(record, "sis_user_id")};

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i] != NULL && text_same_name(names[i], name)) {
            return true;
        }
    }
    return false;
}

/* One whom an override added is known only by what the staff typed. NULL unless that is one user.
 */
static const char *user_of(const Class *class, const Student *student) {
    json_t *records = json_object_get(class->canvas, "records");
    if (!student->is_added) {
        return json_object_get(records, student->id) != NULL ? student->id : NULL;
    }

    const char *found = NULL;
    int count = 0;
    const char *id = NULL;
    json_t *record = NULL;
    json_object_foreach (records, id, record) {
        if (is_called(record, id, student->name)) {
            found = id;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

void pulled_name_people(const Class *class, const GPtrArray *rows) {
    FOR_EACH (Row, row, rows) {
        const char *id = user_of(class, row->student);
        const json_t *record = json_object_get(json_object_get(class->canvas, "records"), id);
        if (record == NULL || row->people->len > 0) {
            continue;
        }

        Person *person = people_add(row->people, id, json_text_at(record, "name"));
        const char *const others[] = {json_text_at(record, "login_id"),
                                      json_text_at(record, "sis_user_id")};
        for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
            g_ptr_array_add(person->ids, identity_folded(others[i] != NULL ? others[i] : ""));
        }
    }
}

static const char *why_not_final(const Row *row) {
    if (row->status == ROW_EMPTY && row->recorded.score == 0) {
        return "nothing that they sent can be graded";
    }
    return row_is_final(row) ? NULL : "there is no final score: see summary.txt";
}

char *pulled_grades_to_post(const Class *class, const GPtrArray *rows, int max_score) {
    json_t *grades = json_object();

    FOR_EACH (Row, row, rows) {
        const char *id = user_of(class, row->student);
        const json_t *record = json_object_get(json_object_get(class->canvas, "records"), id);
        g_autofree char *comment = text_joined(row->feedback, "\n");
        if (record == NULL) {
            continue;
        }

        json_object_set_new(
            grades, id,
            json_pack("{s:s, s:s*, s:s*, s:f, s:b, s:b, s:O*, s:s}", "name", row->student->label,
                      "folder", row->result != NULL ? row->student->key : NULL, "held",
                      why_not_final(row), "share",
                      row_is_final(row) ? row->recorded.score / MAX(max_score, 1) : 0.0,
                      "is_set_by_staff", row->status == ROW_OVERRIDDEN, "is_charged",
                      row->lateness.penalty > 0, "attempt", json_object_get(record, "attempt"),
                      "comment", comment));
    }
    return json_document(json_pack("{s:i, s:O, s:o}", "format", PULLED_FORMAT, "page",
                                   json_object_get(class->canvas, "page"), "grades", grades),
                         12);
}
