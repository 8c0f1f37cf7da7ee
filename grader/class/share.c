#include "class/share.h"

#include "base/each.h"
#include "base/json.h"
#include "base/version.h"
#include "class/lms/download.h"
#include "class/overrides.h"
#include "class/student_file.h"
#include "submission/upload.h"

/* Formats 1 to 3 lack zones, and all the earlier ones differ in the students' results. */
enum { SHARE_FORMAT = 5 };

#define SHARE_SHAPE "{s:i, s:i, s:i, s:s, s:s, s:s, s:s, s:s, s:s, s:i, s:I, s:f}"
#define ROW_SHAPE "{s:I, s:i, s:b, s:o}"

bool shard_holds(Shard shard, const Student *student) {
    if (shard.count == 0) {
        return true;
    }
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, student->key, -1);
    hash[8] = '\0';
    return (int)(g_ascii_strtoull(hash, NULL, 16) % (guint64)shard.count) == shard.index - 1;
}

static char *class_digest(const Class *class) {
    g_autoptr(GString) keys = g_string_new(NULL);
    FOR_EACH (Student, student, class->students) {
        g_string_append_printf(keys, "%s\n", student->key);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, keys->str, -1);
}

static json_t *row_json(const Row *row) {
    json_t *whole = student_json(row->student, NULL);
    json_object_update_new(whole,
                           json_pack(ROW_SHAPE, "graded_time", (json_int_t)row->handin->time,
                                     "status", row->status, "reused", row->freshness == UNCHANGED,
                                     "notes", json_texts(row->notes)));

    g_autofree char *intake = override_intake(row->override);
    json_object_set_new(whole, "intake", json_string(intake));

    return whole;
}

char *share_text(Shard shard, const ClassList *list, const char *compiler) {
    const ClassSettings *settings = &list->settings;
    g_autofree char *course = course_digest(settings->course);
    g_autofree char *class = class_digest(settings->class);
    g_autofree char *download = download_digest(settings->class);
    g_autofree char *tools = g_strconcat("pathgrade " PATHGRADE_VERSION ", ", compiler, NULL);
    g_autofree char *folder = store_escape_path(settings->course->folder);
    g_autofree char *overrides =
        list->overrides_path != NULL ? store_escape_path(list->overrides_path) : g_strdup("");
    json_t *rows = json_array();

    FOR_EACH (Row, row, list->rows) {
        json_array_append_new(rows, row_json(row));
    }

    json_auto_t *whole =
        json_pack(SHARE_SHAPE, "format", SHARE_FORMAT, "index", shard.index, "count", shard.count,
                  "course", course, "class", class, "download", download, "tools", tools,
                  "course_folder", folder, "overrides", overrides, "max_score", settings->max_score,
                  "due", (json_int_t)settings->deadline.due, "penalty", settings->deadline.penalty);

    json_object_update_new(whole,
                           json_pack("{s:i, s:o, s:o}", "layout", settings->class->layout, "strays",
                                     json_texts(settings->class->strays), "rows", rows));
    json_object_set(whole, "canvas", settings->class->canvas);
    json_object_set_new(whole, "due_has_zone", json_boolean(settings->deadline.due_has_zone));
    if (settings->course->assignment != NULL) {
        json_object_set_new(whole, "assignment", json_string(settings->course->assignment->name));
    }
    return json_dumps(whole, JSON_COMPACT);
}

static void *fail_damaged(const Share *share, GError **error) {
    return fail_input(error, "%s is damaged, or from a newer pathgrade. Grade that share again",
                      share->folder);
}

Share *share_load(const char *folder, GError **error) {
    g_autofree char *path = store_share_path(folder);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return fail_input(
            error,
            "%s is not a finished share. Name the --out of each \"batch --shard\" that ran "
            "to its end, as in shares/*",
            folder);
    }

    g_autoptr(Share) share = g_new(Share, 1);
    *share = (Share){.folder = g_strdup(folder), .json = json_load_file(path, 0, NULL)};

    Shard *shard = &share->shard;
    int format = 0;
    json_int_t due = 0;
    const char *course_folder = NULL;
    const char *overrides = NULL;

    if (json_unpack(share->json, SHARE_SHAPE, "format", &format, "index", &shard->index, "count",
                    &shard->count, "course", &share->course_digest, "class", &share->class_digest,
                    "download", &share->download_digest, "tools", &share->tools, "course_folder",
                    &course_folder, "overrides", &overrides, "max_score", &share->max_score, "due",
                    &due, "penalty", &share->deadline.penalty) != 0 ||
        format < 1 || format > SHARE_FORMAT || shard->index < 1 || shard->index > shard->count ||
        shard->count > MOST_SHARDS) {
        return fail_damaged(share, error);
    }

    share->deadline.due = due;
    share->deadline.due_has_zone = json_is_true(json_object_get(share->json, "due_has_zone"));
    share->assignment = json_text_at(share->json, "assignment");
    share->course_folder = g_uri_unescape_string(course_folder, NULL);
    share->overrides = overrides[0] != '\0' ? g_uri_unescape_string(overrides, NULL) : NULL;
    return g_steal_pointer(&share);
}

void share_free(Share *share) {
    json_decref(share->json);
    g_free(share->folder);
    g_free(share->course_folder);
    g_free(share->overrides);
    g_free(share);
}

static void read_notes(const json_t *list, GPtrArray *notes) {
    g_ptr_array_set_size(notes, 0);
    json_read_texts(list, notes);
}

Class *shares_class(const GPtrArray *shares, GError **error) {
    g_autoptr(Class) class = class_new();
    const Share *first = g_ptr_array_index(shares, 0);
    FOR_EACH (Share, share, shares) {
        json_t *rows = json_object_get(share->json, "rows");
        for (size_t i = 0; i < json_array_size(rows); i++) {
            if (student_from_json(json_array_get(rows, i), class) == NULL) {
                return fail_damaged(share, error);
            }
        }
    }

    json_int_t layout = json_integer_value(json_object_get(first->json, "layout"));
    class->layout = (Layout)CLAMP(layout, 0, LAYOUT_COUNT - 1);
    read_notes(json_object_get(first->json, "strays"), class->strays);
    class->canvas = json_incref(json_object_get(first->json, "canvas"));
    class_sort(class);

    g_autofree char *digest = class_digest(class);
    if (!g_str_equal(digest, first->class_digest)) {
        return fail_input(
            error,
            "the shares do not add up to the class that they were cut from. Grade them again");
    }
    return g_steal_pointer(&class);
}

static bool fill_row(const Share *share, json_t *object, const ClassList *list, Row *row,
                     GError **error) {
    json_int_t graded_time = 0;
    int status = 0;
    int reused = 0;
    json_t *notes = NULL;

    const char *key = row->student->key;
    g_autoptr(Result) result =
        results_load_student(share->folder, list->settings.course, key, RESULT_WHOLE);
    if (json_unpack(object, ROW_SHAPE, "graded_time", &graded_time, "status", &status, "reused",
                    &reused, "notes", &notes) != 0 ||
        status < 0 || status > ROW_ERROR || (result == NULL && status < ROW_UNREADABLE)) {
        return fail_damaged(share, error);
    }
    g_autofree char *intake = override_intake(row->override);
    const char *graded_intake = json_text_at(object, "intake");
    if (graded_time != row->handin->time ||
        !g_str_equal(intake, graded_intake != NULL ? graded_intake : "")) {
        return fail_input(error,
                          "under these overrides, another attempt of %s counts than was graded. "
                          "Grade %s again, with the same --overrides",
                          row->student->label, share->folder);
    }

    row->status = (RowStatus)status;
    row->freshness = reused ? UNCHANGED : GRADED_NOW;
    read_notes(notes, row->notes);
    if (result == NULL) {
        store_forget_student(list->store, key);
        return true;
    }

    g_autoptr(GTree) files = results_load_files(share->folder, key, error);
    row->result = files != NULL ? store_save_student(list->store, key, result, files, error) : NULL;
    return row->result != NULL;
}

bool shares_fill_list(const GPtrArray *shares, ClassList *list, GError **error) {
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Row, row, list->rows) {
        g_hash_table_insert(by_key, row->student->key, row);
        if (row->student->is_kept) {
            row->result = store_load_result(list->store, row->student->key, RESULT_BRIEF);
            row->status = row->result != NULL ? ROW_GRADED : ROW_UNREADABLE;
            row->freshness = UNCHANGED;
        }
    }

    FOR_EACH (Share, share, shares) {
        json_t *rows = json_object_get(share->json, "rows");
        for (size_t i = 0; i < json_array_size(rows); i++) {
            json_t *object = json_array_get(rows, i);
            Row *row = g_hash_table_lookup(by_key, json_text_at(object, "key"));
            if (!fill_row(share, object, list, row, error)) {
                return false;
            }
        }
    }

    return true;
}
