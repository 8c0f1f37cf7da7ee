#include "class/student_file.h"

#include "base/each.h"
#include "base/json.h"
#include "submission/upload.h"

#include <string.h>

#define STUDENT_SHAPE "{s:s, s:s, s:s, s:s, s:s, s:o}"
#define HANDIN_SHAPE "{s:I, s:b, s:b}"

static json_t *handin_json(const Handin *handin) {
    json_t *origins = json_object();
    g_autoptr(GList) entries = g_hash_table_get_keys(handin->origins);
    for (const GList *entry = entries; entry != NULL; entry = entry->next) {
        json_object_set_new(origins, entry->data,
                            json_safe_text(g_hash_table_lookup(handin->origins, entry->data)));
    }

    json_t *object = json_pack(HANDIN_SHAPE, "time", (json_int_t)handin->time, "flagged_late",
                               handin->flagged_late, "has_files", handin->uploads->len > 0);
    json_object_set_new(object, "origins", origins);
    json_object_set_new(object, "offset", json_integer(handin->offset));
    return object;
}

json_t *student_json(const Student *student, const Handin *only) {
    json_t *handins = json_array();
    FOR_EACH (Handin, handin, student->handins) {
        if (only == NULL || handin == only) {
            json_array_append_new(handins, handin_json(handin));
        }
    }

    json_t *whole =
        json_pack(STUDENT_SHAPE, "name", student->name, "id", student->id, "email", student->email,
                  "label", student->label, "key", student->key, "handins", handins);
    json_object_update_new(
        whole, json_pack("{s:o, s:b, s:I}", "other_ids", json_texts(student->other_ids), "is_added",
                         student->is_added, "own_due", (json_int_t)student->own_due));
    return whole;
}

static bool read_handin(json_t *object, Student *student) {
    json_int_t time = 0;
    int flagged_late = 0;
    int has_files = 0;
    if (json_unpack(object, HANDIN_SHAPE, "time", &time, "flagged_late", &flagged_late, "has_files",
                    &has_files) != 0) {
        return false;
    }

    Handin *handin = student_handin(student, time);
    handin->flagged_late = flagged_late;
    handin->offset = (int)json_integer_value(json_object_get(object, "offset"));
    if (has_files) {
        g_ptr_array_add(handin->uploads, upload_new(""));
    }

    const char *entry = NULL;
    json_t *name = NULL;
    json_object_foreach (json_object_get(object, "origins"), entry, name) {
        g_hash_table_insert(handin->origins, g_strdup(entry),
                            g_strdup(json_is_string(name) ? json_string_value(name) : ""));
    }
    return true;
}

Student *student_from_json(json_t *object, Class *class) {
    const char *name = NULL;
    const char *id = NULL;
    const char *email = NULL;
    const char *label = NULL;
    const char *key = NULL;
    json_t *handins = NULL;

    /* A key names a folder, so it must not lead anywhere else. */
    if (json_unpack(object, STUDENT_SHAPE, "name", &name, "id", &id, "email", &email, "label",
                    &label, "key", &key, "handins", &handins) != 0 ||
        key[0] == '\0' || strpbrk(key, "./") != NULL) {
        return NULL;
    }

    Student *student = class_restore_student(class, name, id, email, label, key);
    student->own_due = json_integer_value(json_object_get(object, "own_due"));
    student->is_added = json_is_true(json_object_get(object, "is_added"));
    g_ptr_array_set_size(student->other_ids, 0);
    json_read_texts(json_object_get(object, "other_ids"), student->other_ids);

    bool read = json_array_size(handins) > 0;
    for (size_t i = 0; read && i < json_array_size(handins); i++) {
        read = read_handin(json_array_get(handins, i), student);
    }
    if (!read) {
        g_ptr_array_remove(class->students, student);
    }
    return read ? student : NULL;
}
