/* NAME_PARTICIPANT_assignsubmission_PLUGIN, then "/PATH", "_/PATH" or, when flat, "_FILE". In an
 * assignment for teams, the name and the number are a team's, and "Default group" has no number. */
#include "base/text.h"
#include "class/lms/layout.h"
#include "submission/upload.h"

enum { NAME = 1, PARTICIPANT, REST };

static char **match(const char *path) {
    return strstr(path, "_assignsubmission_") == NULL
               ? NULL
               : text_match("^([^/]*?)(?:_(\\d+))?_assignsubmission_[a-z]+(?:_?/|_)(.*)$", path);
}

static bool claims(const char *path) {
    g_auto(GStrv) parts = match(path);
    return parts != NULL;
}

static bool assign(Class *class, const GPtrArray *uploads, GError **error G_GNUC_UNUSED) {
    FOR_EACH (Upload, upload, uploads) {
        g_auto(GStrv) parts = match(upload->path);
        Handin *handin = student_handin(class_student(class, parts[NAME], parts[PARTICIPANT]), 0);
        g_ptr_array_add(handin->uploads, upload_renamed(upload, parts[REST]));

        if (parts[PARTICIPANT][0] != '\0') {
            g_hash_table_insert(
                handin->origins,
                g_strdup_printf("%s_%s_assignsubmission_file", parts[NAME], parts[PARTICIPANT]),
                g_strdup(""));
        }
    }
    return true;
}

const LayoutReader MOODLE_READER = {LAYOUT_MOODLE, claims, assign, NULL};
