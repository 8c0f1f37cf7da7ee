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

Submission *submission_read(const char *folder, GError **error) {
    g_autofree char *inner = g_build_filename(folder, "exercises", NULL);
    bool use_inner = !holds_role_below(folder, ROLE_ANSWERS) && folder_holds_submission(inner) &&
                     !g_file_test(inner, G_FILE_TEST_IS_SYMLINK);
    g_autofree char *chosen = path_for_display(use_inner ? inner : folder);
    g_autoptr(GPtrArray) uploads = uploads_new();
    return uploads_from_folder(uploads, chosen, 1, error)
               ? submission_assemble(chosen, uploads, error)
               : NULL;
}
