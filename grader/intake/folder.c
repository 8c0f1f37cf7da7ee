#include "intake/folder.h"

#include "base/each.h"
#include "base/file.h"
#include "intake/names.h"
#include "intake/uploads.h"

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
    return uploads_from_folder(uploads, chosen, 1, error)
               ? submission_assemble(chosen, uploads, error)
               : NULL;
}
