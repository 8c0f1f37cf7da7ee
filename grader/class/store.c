#include "class/store.h"

#include "base/file.h"
#include "base/json.h"
#include "base/moment.h"
#include "base/tree.h"
#include "class/upgrade.h"
#include "mark/mark.h"
#include "report/formats.h"
#include "report/text_parts.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define OWN ".pathgrade"
#define SHARE OWN "/share.json"
#define OVERRIDES "overrides.yaml"
#define RESULTS OWN "/results"
#define RECORD "recorded-score.txt"
#define LAST_REPORT "report.txt" /* It is written last, so it vouches for the others. */

/* Formats 1 to 3 lack what history.c keeps, and the results of 4 lack their evidence. */
enum { STORE_FORMAT = 5 };

static const char *const REPORTS[] = {RECORD, "report.json", "report.html", LAST_REPORT};

struct Store {
    const Course *course;
    char *folder;
    char *staging;
    int lock;
    json_t *state;
};

static bool check_is_ours(const char *folder, GError **error) {
    g_autofree char *own = g_build_filename(folder, OWN, NULL);
    if (!g_file_test(folder, G_FILE_TEST_EXISTS) || g_file_test(own, G_FILE_TEST_IS_DIR)) {
        return true;
    }

    g_autoptr(GPtrArray) names = folder_list(folder, error);
    if (names == NULL) {
        return false;
    }

    FOR_EACH (char, name, names) {
        if (!g_str_equal(name, OVERRIDES) && !g_str_equal(name, BY_HAND_FILE)) {
            return fail_input(error,
                              "%s holds other things, such as %s. Give --out a new or empty folder",
                              folder, name);
        }
    }
    return true;
}

static bool read_state(Store *store, GError **error) {
    g_autofree char *path = g_build_filename(store->folder, OWN, "state.json", NULL);
    store->state = g_file_test(path, G_FILE_TEST_EXISTS)
                       ? json_load_file(path, 0, NULL)
                       : json_pack("{s:i}", "format", STORE_FORMAT);
    if (json_integer_value(json_object_get(store->state, "format")) > STORE_FORMAT) {
        return fail_input(error, "%s was written by a newer pathgrade", store->folder);
    }

    json_object_set_new(store->state, "format", json_integer(STORE_FORMAT));
    return json_is_object(store->state) ||
           fail_input(error, "%s is damaged. Remove it, and give --overrides again if you use it",
                      path);
}

Store *store_open(const char *folder, const Course *course, GError **error) {
    g_autoptr(Store) store = g_new0(Store, 1);
    g_autofree char *results = g_build_filename(folder, RESULTS, NULL);
    store->course = course;
    store->folder = g_strdup(folder);
    store->lock = -1;
    if (!check_is_ours(folder, error) || !folder_make(results, 0777, error)) {
        return NULL;
    }
    store->lock = open(results, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    /* A run that was just killed takes a moment to let go. Some network file systems cannot lock.
     */
    for (int waits = 0; flock(store->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         waits++) {
        if (waits == 40) {
            return fail_input(error, "another run is writing to %s", folder);
        }
        g_usleep(50000);
    }

    store->staging = g_build_filename(folder, OWN, "staging", NULL);
    folder_remove(store->staging);

    g_autofree char *share = store_share_path(folder);
    unlink(share);
    return folder_make(store->staging, 0777, error) && read_state(store, error)
               ? g_steal_pointer(&store)
               : NULL;
}

void store_close(Store *store) {
    if (store->staging != NULL) {
        folder_remove(store->staging);
    }
    if (store->lock >= 0) {
        close(store->lock);
    }

    json_decref(store->state);
    g_free(store->staging);
    g_free(store->folder);
    g_free(store);
}

char *store_escape_path(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return g_uri_escape_string(whole, "/ ", TRUE);
}

bool store_check_assignment(Store *store, const Course *course, GError **error) {
    const char *before = json_text_at(store->state, "assignment");
    const char *now = course->assignment != NULL ? course->assignment->name : NULL;
    if (before != NULL && g_strcmp0(before, now) != 0) {
        return fail_input(error,
                          "%s holds the results of %s. Give --assignment %s, or another --out",
                          store->folder, before, before);
    }

    g_autofree char *folder = store_escape_path(course->folder);
    json_object_set_new(store->state, "course", json_string(folder));
    json_object_set_new(store->state, "timezone", json_safe_text(moment_zone_name()));
    json_object_set_new(store->state, "assignment", json_safe_text(now));
    return true;
}

char *store_setting(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, OWN, "state.json", NULL);
    json_auto_t *state = json_load_file(path, 0, NULL);
    return g_strdup(json_text_at(state, name));
}

char *store_course_folder(const char *folder) {
    g_autofree char *escaped = store_setting(folder, "course");
    return escaped != NULL ? g_uri_unescape_string(escaped, NULL) : NULL;
}

char *store_named_overrides(Store *store, const char *given) {
    if (given != NULL) {
        g_autofree char *escaped = store_escape_path(given);
        json_object_set_new(store->state, "overrides", json_string(escaped));
    }
    const char *remembered = json_text_at(store->state, "overrides");
    return remembered != NULL ? g_uri_unescape_string(remembered, NULL) : NULL;
}

char *store_own_overrides(const Store *store) {
    return store_has_file(store, OVERRIDES) ? g_build_filename(store->folder, OVERRIDES, NULL)
                                            : NULL;
}

bool store_has_file(const Store *store, const char *name) {
    g_autofree char *path = g_build_filename(store->folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool move(const char *from, const char *to, GError **error) {
    return rename(from, to) == 0 ||
           fail_system(error, "cannot write %s: %s", to, g_strerror(errno));
}

static char *result_path(const char *folder, const char *key) {
    return g_strdup_printf("%s/" RESULTS "/%s.json", folder, key);
}

GPtrArray *results_list_students(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, OWN, "state.json", NULL);
    json_auto_t *state = json_load_file(path, 0, NULL);
    json_t *scores = json_object_get(state, "scores");
    if (json_integer_value(json_object_get(state, "format")) > STORE_FORMAT) {
        return fail_input(error, "%s was written by a newer pathgrade", folder);
    }
    if (!json_is_object(scores)) {
        return fail_input(error, "%s is no folder of results. Run batch first", folder);
    }

    /* A key names a folder, so it must not lead anywhere else. */
    GPtrArray *keys = texts_new();
    for (void *entry = json_object_iter(scores); entry != NULL;
         entry = json_object_iter_next(scores, entry)) {
        if (strpbrk(json_object_iter_key(entry), "./") == NULL) {
            texts_add(keys, "%s", json_object_iter_key(entry));
        }
    }
    return keys;
}

json_t *results_shown_names(const char *folder) {
    g_autofree char *path = g_build_filename(folder, OWN, "state.json", NULL);
    json_auto_t *state = json_load_file(path, 0, NULL);
    return json_incref(json_object_get(state, "names"));
}

Result *results_load_student(const char *folder, const Course *course, const char *key,
                             ResultDepth depth) {
    g_autofree char *path = result_path(folder, key);
    Result *result = g_file_test(path, G_FILE_TEST_EXISTS)
                         ? result_load(course, path, depth)
                         : upgrade_result(folder, course, key, depth);
    if (result != NULL) {
        mark_result(result);
    }
    return result;
}

GTree *results_load_files(const char *folder, const char *key, GError **error) {
    g_autofree char *path = g_build_filename(folder, key, "files", NULL);
    g_autoptr(GTree) files = tree_new();
    return tree_add_copy(files, "", path, error) ? g_steal_pointer(&files) : NULL;
}

Result *store_load_result(const Store *store, const char *key, ResultDepth depth) {
    return results_load_student(store->folder, store->course, key, depth);
}

Result *store_need_result(const Store *store, const char *key, GError **error) {
    Result *result = store_load_result(store, key, RESULT_WHOLE);
    if (result == NULL) {
        g_autofree char *path = result_path(store->folder, key);
        return fail_input(error, "%s is damaged. Remove it, and that student is graded again",
                          path);
    }
    return result;
}

GTree *store_load_files(const Store *store, const char *key, GError **error) {
    return results_load_files(store->folder, key, error);
}

static bool student_has(const Store *store, const char *key, const char *name) {
    g_autofree char *path = g_build_filename(key, name, NULL);
    return store_has_file(store, path);
}

bool store_has_files(const Store *store, const char *key) {
    return student_has(store, key, "files") && student_has(store, key, "SHA256SUMS");
}

char *checksums_of(GTree *files) {
    GString *lines = g_string_new(NULL);
    FOR_EACH_FILE (file, files) {
        g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file.bytes);
        g_autoptr(GString) name = g_string_new(file.path);
        guint escapes =
            g_string_replace(name, "\\", "\\\\", 0) + g_string_replace(name, "\n", "\\n", 0);
        g_string_append_printf(lines, "%s%s  files/%s\n", escapes > 0 ? "\\" : "", sum, name->str);
    }
    return g_string_free(lines, FALSE);
}

static void remove_item(const Store *store, const char *key, const char *name) {
    g_autofree char *path = g_build_filename(store->folder, key, name, NULL);
    folder_remove(path);
}

static void remove_reports(const Store *store, const char *key) {
    for (size_t i = G_N_ELEMENTS(REPORTS); i-- > 0;) {
        remove_item(store, key, REPORTS[i]);
    }
}

/* Only our own items go: the instructor may keep notes in a student's folder. */
void store_forget_student(const Store *store, const char *key) {
    g_autofree char *result = result_path(store->folder, key);
    g_autofree char *folder = g_build_filename(store->folder, key, NULL);

    unlink(result);
    upgrade_forget(store->folder, key);
    remove_reports(store, key);
    remove_item(store, key, "SHA256SUMS");
    remove_item(store, key, "files");
    remove_item(store, key, "history.txt");
    rmdir(folder);
}

/* Writes the result, its reports and these other items where they replace nothing yet. */
static bool stage_student(const Store *store, const char *key, const Result *result, GTree *items,
                          GError **error) {
    tree_add_text(items, "result", result_text(result));
    tree_add_text(items, "report.json", render_json(result, false));
    tree_add_text(items, "report.html", render_html(result, false));
    tree_add_text(items, LAST_REPORT, render_text(result, false));
    if (result_has_record(result)) {
        tree_add_text(items, RECORD, record_as_text(result));
    }

    g_autofree char *stage = g_build_filename(store->staging, key, NULL);
    g_autofree char *files = g_build_filename(stage, "files", NULL); /* It may be empty. */
    folder_remove(stage);
    return tree_write_over(items, stage, error) && folder_make(files, 0777, error);
}

/* Moving takes no room on the disk, so it does not fail half way. */
static bool install_item(const Store *store, const char *key, const char *name, GError **error) {
    g_autofree char *from = g_build_filename(store->staging, key, name, NULL);
    g_autofree char *to = g_build_filename(store->folder, key, name, NULL);
    return !g_file_test(from, G_FILE_TEST_EXISTS) || move(from, to, error);
}

static bool install_result(const Store *store, const char *key, GError **error) {
    g_autofree char *staged = g_build_filename(store->staging, key, "result", NULL);
    g_autofree char *path = result_path(store->folder, key);
    remove_reports(store, key);

    bool installed = move(staged, path, error);
    for (size_t i = 0; installed && i < G_N_ELEMENTS(REPORTS); i++) {
        installed = install_item(store, key, REPORTS[i], error);
    }
    return installed;
}

Result *store_save_student(const Store *store, const char *key, const Result *result, GTree *files,
                           GError **error) {
    g_autoptr(GTree) items = tree_new();
    tree_add_all(items, "files", files);
    tree_add_text(items, "SHA256SUMS", checksums_of(files));
    if (!stage_student(store, key, result, items, error)) {
        return NULL;
    }

    g_autofree char *folder = g_build_filename(store->folder, key, NULL);
    store_forget_student(store, key);
    if (!folder_make(folder, 0777, error) || !install_item(store, key, "files", error) ||
        !install_item(store, key, "SHA256SUMS", error) || !install_result(store, key, error)) {
        return NULL;
    }

    Result *brief = store_load_result(store, key, RESULT_BRIEF);
    return brief != NULL ? brief : fail_system(error, "cannot read back the result in %s", folder);
}

static bool has_reports(const Store *store, const char *key, const Result *result) {
    for (size_t i = result_has_record(result) ? 0 : 1; i < G_N_ELEMENTS(REPORTS); i++) {
        if (!student_has(store, key, REPORTS[i])) {
            return false;
        }
    }
    return true;
}

/* The record as one text; "" if it has nothing to tell. */
static char *record_summary(const RecordedScore *recorded) {
    if (isnan(recorded->score) || recorded->steps->len + recorded->comments->len == 0) {
        return g_strdup("");
    }
    g_autofree char *score = recorded_score_as_text(recorded);
    g_autofree char *steps = text_joined(recorded->steps, "\n");
    g_autofree char *comments = text_joined(recorded->comments, "\n");
    return g_strjoin("\n\n", score, steps, comments, NULL);
}

bool store_save_record(const Store *store, const Row *row, GError **error) {
    const char *key = row->student->key;
    g_autofree char *stored = record_summary(&row->result->recorded);
    g_autofree char *now = record_summary(&row->recorded);
    if (g_str_equal(stored, now) && has_reports(store, key, row->result)) {
        return true;
    }

    g_autoptr(Result) result = store_need_result(store, key, error);
    if (result == NULL) {
        return false;
    }

    g_autoptr(GPtrArray) none = texts_new();
    g_autoptr(GTree) items = tree_new();
    Result recorded = *result;
    recorded.recorded =
        now[0] != '\0' ? row->recorded : (RecordedScore){.steps = none, .comments = none};
    return stage_student(store, key, &recorded, items, error) && install_result(store, key, error);
}

char *store_share_path(const char *folder) {
    return g_build_filename(folder, SHARE, NULL);
}

bool store_save_share(const Store *store, const char *text, GError **error) {
    return store_save_file(store, SHARE, text, strlen(text), error);
}

bool store_save_file(const Store *store, const char *name, const char *bytes, size_t size,
                     GError **error) {
    g_autofree char *staged = g_build_filename(store->staging, "file.tmp", NULL);
    g_autofree char *path = g_build_filename(store->folder, name, NULL);
    return file_replace(staged, bytes, size, error) && move(staged, path, error);
}

json_t *store_memory(const Store *store, const char *topic, const char *key) {
    json_t *place = store->state;
    const char *const path[] = {topic, key};

    for (size_t i = 0; i < G_N_ELEMENTS(path) && path[i] != NULL; i++) {
        if (!json_is_object(json_object_get(place, path[i]))) {
            json_object_set_new(place, path[i], json_object());
        }
        place = json_object_get(place, path[i]);
    }
    return place;
}

char *store_path(const Store *store, const char *name, const char *inner) {
    return g_build_filename(store->folder, name, inner, NULL);
}

char *store_work_digest(const Store *store, const char *key) {
    g_autofree char *path = store_path(store, key, "SHA256SUMS");
    g_autoptr(GBytes) sums = file_read(path, G_MAXINT, LINKS_REFUSED, NULL);
    return sums != NULL ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, sums) : g_strdup("");
}

bool store_save_state(Store *store, const GPtrArray *rows, GError **error) {
    if (rows != NULL) {
        json_t *scores = json_object();
        FOR_EACH (Row, row, rows) {
            json_object_set_new(scores, row->student->key,
                                isnan(row->recorded.score) ? json_null()
                                                           : json_real(row->recorded.score));
        }
        json_object_set_new(store->state, "scores", scores);
    }

    g_autofree char *text = json_dumps(store->state, JSON_INDENT(1));
    return store_save_file(store, OWN "/state.json", text, strlen(text), error);
}
