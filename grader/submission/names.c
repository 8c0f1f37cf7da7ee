#include "submission/names.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

bool name_has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot != NULL && g_ascii_strcasecmp(dot + 1, extension) == 0;
}

#define COPY_MARKS "(?: ?\\(\\d+\\)| (?:- )?copy(?: \\d+)?| \\((?:another )?copy\\))*"

/* The stem in [1], the extension in [2]; or NULL. */
static char **parts_of(const char *name) {
    return text_match("^(.+?)" COPY_MARKS "\\.(c|ya?ml)" COPY_MARKS "(?:\\.(?:\\2|txt))?$", name);
}

bool name_is_decorated(const char *name) {
    g_auto(GStrv) parts = parts_of(name);
    return parts != NULL && strlen(parts[1]) + 1 + strlen(parts[2]) < strlen(name);
}

bool name_is_answers(const char *name) {
    g_auto(GStrv) parts = parts_of(name);
    return parts != NULL && text_same_name(parts[1], "answers") && !text_same_name(parts[2], "c");
}

const char *name_role(const Course *course, const char *name) {
    if (name_is_answers(name)) {
        return g_intern_static_string(QUIZ_NAME);
    }

    g_auto(GStrv) parts = parts_of(name);
    bool is_code = parts != NULL && text_same_name(parts[2], "c");
    const Exercise *exercise = is_code ? exercises_find(course->known, parts[1]) : NULL;
    return exercise != NULL ? exercise->name : NULL;
}

bool name_is_exact(const Course *course, const char *name) {
    const char *role = name_role(course, name);
    if (role == NULL || name_is_answers(name)) {
        return g_str_equal(name, "answers.yaml");
    }

    g_autofree char *asked = g_strconcat(role, ".c", NULL);
    return g_str_equal(name, asked);
}

bool name_is_near_miss(const Course *course, const char *name) {
    g_auto(GStrv) parts = text_match(
        "^(.+?)" COPY_MARKS "(?:\\.c|\\.ya?ml)?\\.(?:c|ya?ml|txt|cpp|docx?|rtf|pdf)$", name);

    if (parts == NULL || name_role(course, name) != NULL) {
        return false;
    }
    return exercises_find(course->known, parts[1]) != NULL || text_same_name(parts[1], "answers");
}

bool name_is_source(const char *name) {
    return name_has_extension(name, "c") || name_has_extension(name, "h");
}

bool name_is_archive(const char *name) {
    static const char *const extensions[] = {"zip", "tar", "tgz", "gz", "bz2",
                                             "xz",  "zst", "7z",  "rar"};
    /* One packed file, such as data.txt.gz, holds no work unless its own name says so. */
    g_auto(GStrv) is_other_file =
        text_match("\\.(?!tar|zip|[ch]\\.|ya?ml)[a-z]\\w{0,7}\\.(gz|bz2|xz|zst)$", name);
    if (is_other_file != NULL) {
        return false;
    }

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
