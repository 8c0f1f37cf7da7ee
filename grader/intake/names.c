#include "intake/names.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

bool name_has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot != NULL && g_ascii_strcasecmp(dot + 1, extension) == 0;
}

int name_role(const char *name) {
    const char *dot = strrchr(name, '.');
    g_autofree char *stem = g_strndup(name, dot != NULL ? (size_t)(dot - name) : 0);
    if (name_has_extension(name, "yaml") || name_has_extension(name, "yml")) {
        return text_same_name(stem, "answers") ? ROLE_ANSWERS : NO_ROLE;
    }
    for (int exercise = 0; name_has_extension(name, "c") && exercise < EXERCISE_COUNT; exercise++) {
        if (text_same_name(stem, EXERCISE_NAMES[exercise])) {
            return exercise;
        }
    }
    return NO_ROLE;
}

bool name_is_exact(const char *name) {
    int role = name_role(name);
    if (role == NO_ROLE || role == ROLE_ANSWERS) {
        return g_str_equal(name, "answers.yaml");
    }
    g_autofree char *asked = g_strconcat(EXERCISE_NAMES[role], ".c", NULL);
    return g_str_equal(name, asked);
}

bool name_is_near_miss(const char *name) {
    g_auto(GStrv) parts =
        text_match("^(.+?)(?: ?\\(\\d+\\)| copy| - "
                   "copy)?(?:\\.c|\\.ya?ml)?\\.(?:c|ya?ml|txt|cpp|docx?|rtf|pdf)$",
                   name);
    g_autofree char *as_c = g_strconcat(parts != NULL ? parts[1] : "", ".c", NULL);
    return parts != NULL && name_role(name) == NO_ROLE &&
           (name_role(as_c) != NO_ROLE || text_same_name(parts[1], "answers"));
}

bool name_is_source(const char *name) {
    return name_has_extension(name, "c") || name_has_extension(name, "h");
}

bool name_is_archive(const char *name) {
    static const char *const extensions[] = {"zip", "tar", "tgz", "gz", "bz2",
                                             "xz",  "zst", "7z",  "rar"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        if (name_has_extension(name, extensions[i])) {
            return true;
        }
    }
    return false;
}

bool path_is_litter(const char *path) {
    static const char *const litter[] = {"__MACOSX", "Thumbs.db", "desktop.ini", NULL};
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part != NULL; part++) {
        if ((name_is_hidden(*part) && !g_str_equal(*part, "..")) ||
            g_strv_contains(litter, *part)) {
            return true;
        }
    }
    return false;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}
