#include "class/store.h"

#include "base/file.h"
#include "base/json.h"
#include "base/tree.h"
#include "class/mark_file.h"
#include "report/formats.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define OWN ".pathgrade"
#define SHARE OWN "/share.json"
#define OVERRIDES "overrides.yaml"
#define ADJUSTMENT "recorded-score.txt"

enum { STORE_FORMAT = 2 }; /* Format 1 differs only in its marks. */

static const char *const STUDENT_ITEMS[] = {"report.json", "report.txt", "report.html",
                                            "SHA256SUMS", "files"};

struct Store {
    char *folder;
    char *staging;
    int lock;
    json_t *state;
};

static char *mark_path(const Store *store, const char *key) {
    return g_build_filename(store->folder, OWN, "marks", key, NULL);
}

static char *evidence_path(const char *folder, const char *key) {
    return g_build_filename(folder, OWN, "evidence", key, NULL);
}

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

Store *store_open(const char *folder, GError **error) {
    g_autoptr(Store) store = g_new0(Store, 1);
    g_autofree char *marks = g_build_filename(folder, OWN, "marks", NULL);
    store->folder = g_strdup(folder);
    store->lock = -1;
    if (!check_is_ours(folder, error) || !folder_make(marks, 0777, error)) {
        return NULL;
    }
    store->lock = open(marks, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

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
    const char *before = json_string_value(json_object_get(store->state, "assignment"));
    const char *now = course->assignment != NULL ? course->assignment->name : NULL;
    if (before != NULL && g_strcmp0(before, now) != 0) {
        return fail_input(error,
                          "%s holds the results of %s. Give --assignment %s, or another --out",
                          store->folder, before, before);
    }

    g_autofree char *folder = store_escape_path(course->folder);
    json_object_set_new(store->state, "course", json_string(folder));
    json_object_set_new(store->state, "assignment", json_safe_text(now));
    return true;
}

char *store_course_folder(const char *folder) {
    g_autofree char *path = g_build_filename(folder, OWN, "state.json", NULL);
    json_auto_t *state = json_load_file(path, 0, NULL);
    const char *escaped = json_string_value(json_object_get(state, "course"));
    return escaped != NULL ? g_uri_unescape_string(escaped, NULL) : NULL;
}

char *store_named_overrides(Store *store, const char *given) {
    if (given != NULL) {
        g_autofree char *escaped = store_escape_path(given);
        json_object_set_new(store->state, "overrides", json_string(escaped));
    }
    const char *remembered = json_string_value(json_object_get(store->state, "overrides"));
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

Mark *store_load_mark(const Store *store, const char *key, const char *fingerprint) {
    for (size_t i = 0; i < G_N_ELEMENTS(STUDENT_ITEMS); i++) {
        g_autofree char *name = g_build_filename(key, STUDENT_ITEMS[i], NULL);
        if (!store_has_file(store, name)) {
            return NULL;
        }
    }

    g_autofree char *path = mark_path(store, key);
    json_auto_t *saved = json_load_file(path, 0, NULL);
    g_autoptr(Mark) mark = mark_from_json(saved);
    return mark != NULL && g_str_equal(mark->fingerprint, fingerprint) ? g_steal_pointer(&mark)
                                                                       : NULL;
}

GBytes *store_load_evidence(const Store *store, const char *key) {
    g_autofree char *path = evidence_path(store->folder, key);
    return file_read(path, G_MAXINT, LINKS_REFUSED, NULL);
}

bool store_save_evidence(const Store *store, const char *key, GBytes *evidence, GError **error) {
    g_autofree char *path = evidence_path(store->folder, key);
    g_autofree char *folder = g_path_get_dirname(path);
    size_t size = 0;
    const char *bytes = g_bytes_get_data(evidence, &size);
    return folder_make(folder, 0777, error) && file_replace(path, bytes, size, error);
}

static GTree *graded_files(const Submission *submission) {
    GTree *files = tree_new();
    tree_add_all(files, "files", submission->sources);

    const SubmittedFile *answers = submission_file(submission, QUIZ_NAME);
    if (answers->bytes != NULL) {
        g_autofree char *path = g_build_filename("files", answers->name, NULL);
        tree_add(files, path, g_bytes_ref(answers->bytes));
    }
    return files;
}

char *submission_checksums(const Submission *submission) {
    g_autoptr(GTree) files = graded_files(submission);
    GString *lines = g_string_new(NULL);
    FOR_EACH_FILE (file, files) {
        g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file.bytes);
        g_autoptr(GString) name = g_string_new(file.path);
        guint escapes =
            g_string_replace(name, "\\", "\\\\", 0) + g_string_replace(name, "\n", "\\n", 0);
        g_string_append_printf(lines, "%s%s  %s\n", escapes > 0 ? "\\" : "", sum, name->str);
    }
    return g_string_free(lines, FALSE);
}

/* Only our own items go: the instructor may keep notes in a student's folder. */
void store_forget_student(const Store *store, const char *key) {
    g_autofree char *mark = mark_path(store, key);
    g_autofree char *folder = g_build_filename(store->folder, key, NULL);
    unlink(mark);
    for (size_t i = 0; i < G_N_ELEMENTS(STUDENT_ITEMS); i++) {
        g_autofree char *item = g_build_filename(folder, STUDENT_ITEMS[i], NULL);
        folder_remove(item);
    }

    store_save_adjustment(store, key, NULL, NULL);
    rmdir(folder);
}

static bool move(const char *from, const char *to, GError **error) {
    return rename(from, to) == 0 ||
           fail_system(error, "cannot write %s: %s", to, g_strerror(errno));
}

/* All is written before anything is moved, and moving takes no room on the disk. */
static bool install_student(const Store *store, const char *key, GTree *items, const Mark *mark,
                            GError **error) {
    g_autofree char *stage = g_build_filename(store->staging, key, NULL);
    g_autofree char *files = g_build_filename(stage, "files", NULL); /* It may be empty. */
    g_autofree char *staged_mark = g_strconcat(stage, ".mark", NULL);
    g_autofree char *folder = g_build_filename(store->folder, key, NULL);
    g_autofree char *final_mark = mark_path(store, key);
    json_auto_t *json = mark != NULL ? mark_json(mark) : json_object();
    g_autofree char *text = json_dumps(json, JSON_COMPACT);

    if (!tree_write_folder(items, stage, error) || !folder_make(files, 0777, error) ||
        !file_replace(staged_mark, text, strlen(text), error)) {
        return false;
    }
    store_forget_student(store, key);

    bool moved_whole = rename(stage, folder) == 0;
    for (size_t i = G_N_ELEMENTS(STUDENT_ITEMS); !moved_whole && i-- > 0;) {
        g_autofree char *from = g_build_filename(stage, STUDENT_ITEMS[i], NULL);
        g_autofree char *to = g_build_filename(folder, STUDENT_ITEMS[i], NULL);
        if (!move(from, to, error)) {
            return false;
        }
    }
    return move(staged_mark, final_mark, error);
}

bool store_save_student(const Store *store, const char *key, const Submission *submission,
                        const Result *result, const Mark *mark, GError **error) {
    g_autoptr(GTree) items = graded_files(submission);
    tree_add_text(items, "SHA256SUMS", submission_checksums(submission));
    tree_add_text(items, "report.txt", render_text(result, false));
    tree_add_text(items, "report.html", render_html(result, false));
    tree_add_text(items, "report.json", render_json(result, false));
    return install_student(store, key, items, mark, error);
}

bool store_copy_student(const Store *store, const char *from, const char *key, const Mark *mark,
                        GError **error) {
    g_autoptr(GTree) tree = tree_new();
    for (size_t i = 0; i < G_N_ELEMENTS(STUDENT_ITEMS); i++) {
        g_autofree char *item = g_build_filename(from, key, STUDENT_ITEMS[i], NULL);
        if (!tree_add_copy(tree, STUDENT_ITEMS[i], item, error)) {
            return false;
        }
    }
    g_autofree char *path = evidence_path(from, key);
    g_autoptr(GBytes) evidence = file_read(path, G_MAXINT, LINKS_REFUSED, NULL);
    return (evidence == NULL || store_save_evidence(store, key, evidence, error)) &&
           install_student(store, key, tree, mark, error);
}

bool store_save_adjustment(const Store *store, const char *key, const char *text, GError **error) {
    g_autofree char *name = g_build_filename(key, ADJUSTMENT, NULL);
    g_autofree char *path = g_build_filename(store->folder, name, NULL);
    if (text == NULL) {
        unlink(path);
    }
    return text == NULL || store_save_file(store, name, text, strlen(text), error);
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

void store_recall_scores(const Store *store, const GPtrArray *rows, GPtrArray *remarks) {
    json_t *scores = json_object_get(store->state, "scores");
    json_auto_t *gone = json_copy(scores);
    FOR_EACH (Row, row, rows) {
        json_t *score = json_object_get(scores, row->student->key);
        row->is_new = score == NULL;
        row->previous_score = json_is_number(score) ? json_number_value(score) : NAN;
        json_object_del(gone, row->student->key);
    }

    for (void *entry = json_object_iter(gone); entry != NULL;
         entry = json_object_iter_next(gone, entry)) {
        texts_add(
            remarks,
            "%s was in the last run and is not in this one. The folder is kept, and has no row",
            json_object_iter_key(entry));
    }
}

bool store_save_state(Store *store, const GPtrArray *rows, GError **error) {
    if (rows != NULL) {
        json_t *scores = json_object();
        FOR_EACH (Row, row, rows) {
            json_object_set_new(scores, row->student->key,
                                isnan(row->score) ? json_null() : json_real(row->score));
        }
        json_object_set_new(store->state, "scores", scores);
    }

    g_autofree char *text = json_dumps(store->state, JSON_INDENT(1));
    return store_save_file(store, OWN "/state.json", text, strlen(text), error);
}
