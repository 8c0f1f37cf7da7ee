#include "base/each.h"
#include "base/file.h"
#include "submission/names.h"
#include "submission/uploads.h"

#include <string.h>
#include <sys/stat.h>

#define LINK_REFUSAL "this is a symbolic link, and links are not followed"

static void walk(GPtrArray *uploads, const GPtrArray *names, const char *folder, const char *prefix,
                 int depth, guint most);

static void add_folder(GPtrArray *uploads, const char *folder, const char *path, int depth,
                       guint most) {
    g_autofree char *prefix = g_strconcat(path, "/", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) names = folder_list(folder, &error);
    guint before = uploads->len;

    if (names != NULL) {
        walk(uploads, names, folder, prefix, depth, most);
    }
    if (uploads->len == before) {
        Upload *empty = upload_new(prefix);
        empty->damaged = error != NULL;
        empty->refusal =
            error != NULL ? g_strdup(error->message + strlen(folder) + strlen(": ")) : NULL;
        g_ptr_array_add(uploads, empty);
    }
}

static void walk(GPtrArray *uploads, const GPtrArray *names, const char *folder, const char *prefix,
                 int depth, guint most) {
    FOR_EACH (char, name, names) {
        g_autofree char *stored = g_build_filename(folder, name, NULL);
        g_autofree char *path = g_strconcat(prefix, name, NULL);
        struct stat status = {0};
        if (path_is_litter(name) || uploads->len >= most) {
            continue;
        }
        if (lstat(stored, &status) == 0 && S_ISDIR(status.st_mode)) {
            if (depth > 0) {
                add_folder(uploads, stored, path, depth - 1, most);
            }
            continue;
        }

        Upload *upload = upload_new(path);
        upload->refusal = S_ISLNK(status.st_mode) ? g_strdup(LINK_REFUSAL) : NULL;
        upload->stored = S_ISLNK(status.st_mode) ? NULL : g_steal_pointer(&stored);
        g_ptr_array_add(uploads, upload);
    }
}

bool uploads_from_folder(GPtrArray *uploads, const char *folder, int depth, guint most,
                         GError **error) {
    g_autoptr(GPtrArray) names = folder_list(folder, error);
    if (names != NULL) {
        walk(uploads, names, folder, "", depth, most);
    }
    return names != NULL;
}

bool upload_load(Upload *upload, GError **error) {
    if (upload->stored == NULL || upload->bytes != NULL || upload->refusal != NULL) {
        return true;
    }

    g_autoptr(GError) cause = NULL;
    upload->bytes = file_read(upload->stored, SOURCE_MOST_BYTES, LINKS_REFUSED, &cause);
    if (upload->bytes == NULL && cause->code == ERROR_SYSTEM) {
        return fail_system(error, "%s", cause->message);
    }
    if (upload->bytes == NULL) {
        upload->refusal = g_strdup(cause->message + strlen(upload->stored) + strlen(": "));
    }
    return true;
}
