/* "USER-FOLDER - First Last - Sep 5, 2026 1159 PM/PATH", with a folder for each attempt, or with
 * " - FILE" in place of "/PATH". */
#include "base/each.h"
#include "base/moment.h"
#include "base/text.h"
#include "class/lms/layout.h"
#include "submission/upload.h"

enum { FOLDER = 1, USER, NAME, TIME, REST };

static char **match(const char *path) {
    char **flat = text_match("^((\\d+)-\\d+ - ([^/]+?) - ([^/-]*\\d{4}[^/-]*?)) - ([^/]+)$", path);
    return flat != NULL
               ? flat
               : text_match("^((\\d+)-\\d+ - ([^/]+?)(?: - ([^/-]*\\d{4}[^/]*))?)/(.*)$", path);
}

static bool claims(const char *path) {
    g_auto(GStrv) parts = match(path);
    return parts != NULL;
}

static bool assign(Class *class, const GPtrArray *uploads, GError **error G_GNUC_UNUSED) {
    FOR_EACH (Upload, upload, uploads) {
        g_auto(GStrv) parts = match(upload->path);
        gint64 time = 0;
        moment_parse_english(parts[TIME], &time);

        /* Attempts whose times cannot be read stay apart, as folders of one attempt. */
        g_autofree char *path = time != 0 || parts[TIME][0] == '\0'
                                    ? g_strdup(parts[REST])
                                    : g_strconcat(parts[TIME], "/", parts[REST], NULL);
        Handin *handin = student_handin(class_student(class, parts[NAME], parts[USER]), time);
        g_ptr_array_add(handin->uploads, upload_renamed(upload, path));
        g_hash_table_remove_all(handin->origins);
        g_hash_table_insert(handin->origins, g_strdup(parts[FOLDER]), g_strdup(""));
    }
    return true;
}

const LayoutReader BRIGHTSPACE_READER = {LAYOUT_BRIGHTSPACE, claims, assign, NULL};
