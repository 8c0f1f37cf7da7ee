#include "intake/folder.h"

#include "base/each.h"
#include "base/file.h"
#include "intake/handin.h"
#include "intake/names.h"
#include "intake/uploads.h"

#include <string.h>

static bool holds_role_below(const char *folder, int limit) {
    g_autoptr(GPtrArray) names = folder_list(folder, NULL);
    if (names != NULL) {
        FOR_EACH (char, name, names) {
            if (name_role(name) != NO_ROLE && name_role(name) < limit) {
                return true;
            }
        }
    }
    return false;
}

bool folder_holds_submission(const char *folder) {
    return holds_role_below(folder, ROLE_COUNT);
}

static bool is_real_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

/* The folder inside that may hold the work: exercises/, or the only one. NULL if there is none. */
static char *inner_folder(const char *folder) {
    g_autofree char *exercises = g_build_filename(folder, "exercises", NULL);
    if (is_real_folder(exercises)) {
        return g_steal_pointer(&exercises);
    }
    g_autoptr(GPtrArray) names = folder_list(folder, NULL);
    g_autofree char *only = NULL;
    for (guint i = 0; names != NULL && i < names->len; i++) {
        const char *name = g_ptr_array_index(names, i);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (path_is_litter(name) || g_str_equal(name, "reference") || !is_real_folder(path)) {
            continue;
        }
        if (only != NULL) {
            return NULL;
        }
        only = g_steal_pointer(&path);
    }
    return g_steal_pointer(&only);
}

/* The nearest folder at or under this one that holds a role below `limit`, or NULL. */
static char *find_work(const char *folder, int limit, int depth) {
    if (holds_role_below(folder, limit)) {
        return g_strdup(folder);
    }
    g_autofree char *inner = depth > 0 ? inner_folder(folder) : NULL;
    return inner != NULL ? find_work(inner, limit, depth - 1) : NULL;
}

Submission *submission_read(const char *folder, GError **error) {
    enum { MOST_WRAPPERS = 4 };
    g_autofree char *work = find_work(folder, ROLE_ANSWERS, MOST_WRAPPERS);
    work = work != NULL ? work : find_work(folder, ROLE_COUNT, MOST_WRAPPERS);
    g_autofree char *chosen = path_for_display(work != NULL ? work : folder);
    g_autoptr(GPtrArray) uploads = uploads_new();
    return uploads_from_folder(uploads, chosen, 1, G_MAXUINT, error)
               ? submission_assemble(chosen, uploads, error)
               : NULL;
}

static bool same_bytes(GBytes *left, GBytes *right) {
    return left == NULL || right == NULL ? left == right : g_bytes_equal(left, right);
}

/* Any exercise may include a file that is not one itself. */
static gboolean is_changed_helper(void *name, void *bytes, void *others) {
    return name_role(name) == NO_ROLE && !same_bytes(bytes, g_hash_table_lookup(others, name));
}

unsigned submission_differences(const Submission *old, const Submission *new) {
    bool helper_changed =
        g_hash_table_find(old->sources, is_changed_helper, new->sources) != NULL ||
        g_hash_table_find(new->sources, is_changed_helper, old->sources) != NULL;
    unsigned changed = same_bytes(old->answers.bytes, new->answers.bytes) ? 0 : BIT(ROLE_ANSWERS);
    for (int id = 0; id < EXERCISE_COUNT; id++) {
        changed |= helper_changed || !same_bytes(old->exercises[id].bytes, new->exercises[id].bytes)
                       ? BIT(id)
                       : 0;
    }
    return changed;
}

/* What `batch` would take, named by the folder that it lies in. */
static Submission *pick_as_batch_does(const char *folder, GPtrArray *choices) {
    enum { MOST_DEPTH = 16, MOST_ENTRIES = 20000 };
    g_autoptr(GPtrArray) uploads = uploads_new();
    Submission *found = uploads_from_folder(uploads, folder, MOST_DEPTH, MOST_ENTRIES, NULL) &&
                                uploads->len < MOST_ENTRIES
                            ? handin_submission(&(Handin){.uploads = uploads}, NULL, choices, NULL)
                            : NULL;
    if (found != NULL) {
        g_autofree char *inside = g_strndup(found->folder, MAX(strlen(found->folder), 1) - 1);
        g_autofree char *home = g_build_filename(folder, inside, NULL);
        g_free(found->folder);
        /* An archive is no place for an editor to open a file, or for the quiz to save one. */
        found->folder = path_for_display(g_file_test(home, G_FILE_TEST_IS_DIR) ? home : folder);
        found->searched = g_strdup(folder);
    }
    return found;
}

Submission *submission_search(const char *folder, GPtrArray *notes, GError **error) {
    g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Submission) nearest = submission_read(folder, error);
    g_autoptr(Submission) found = nearest != NULL ? pick_as_batch_does(folder, choices) : NULL;
    if (found == NULL || submission_differences(nearest, found) == 0) {
        return g_steal_pointer(&nearest);
    }
    FOR_EACH (char, choice, choices) {
        if (!g_ptr_array_find_with_equal_func(found->ignored, choice, g_str_equal, NULL)) {
            g_ptr_array_add(notes, g_strdup(choice));
        }
    }
    return g_steal_pointer(&found);
}

Submission *submission_reread(const Submission *submission) {
    g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func(g_free);
    return submission->searched != NULL ? pick_as_batch_does(submission->searched, choices)
                                        : submission_read(submission->folder, NULL);
}
