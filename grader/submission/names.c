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

const char *name_taker(const Course *course, const char *name) {
    FOR_EACH (Exercise, exercise, course->known) {
        if (name_has_extension(name, "c") && exercise_takes_file(exercise, name)) {
            return exercise->name;
        }
    }
    return NULL;
}

bool name_is_given(const Course *course, const char *name) {
    FOR_EACH (Exercise, exercise, course->known) {
        if (exercise_gives_file(exercise, name)) {
            return true;
        }
    }
    return false;
}

const char *name_role(const Course *course, const char *name) {
    if (name_is_answers(name)) {
        return g_intern_static_string(QUIZ_NAME);
    }

    g_auto(GStrv) parts = parts_of(name);
    bool is_code = parts != NULL && text_same_name(parts[2], "c");
    g_autofree char *plain = is_code ? g_strconcat(parts[1], ".c", NULL) : NULL;
    const char *role = NULL;

    /* A file that an exercise of the course asks for is no built-in exercise that the course lacks.
     */
    FOR_EACH (Exercise, exercise, course->known) {
        bool is_its_own = plain != NULL && text_same_name(plain, exercise->file);
        if (is_its_own && exercise->is_listed) {
            return exercise->name;
        }
        role = is_its_own ? exercise->name : role;
    }
    return role != NULL && name_taker(course, name) == NULL && !name_is_given(course, name) ? role
                                                                                            : NULL;
}

bool name_is_exact(const Course *course, const char *name) {
    const char *role = name_role(course, name);
    if (role == NULL || name_is_answers(name)) {
        return g_str_equal(name, "answers.yaml");
    }

    return g_str_equal(name, exercises_find(course->known, role)->file);
}

bool name_is_near_miss(const Course *course, const char *name) {
    g_auto(GStrv) parts = text_match(
        "^(.+?)" COPY_MARKS "(?:\\.c|\\.ya?ml)?\\.(?:c|ya?ml|txt|cpp|docx?|rtf|pdf)$", name);

    if (parts == NULL || name_role(course, name) != NULL || name_taker(course, name) != NULL ||
        name_is_given(course, name)) {
        return false;
    }
    return exercises_find(course->known, parts[1]) != NULL || text_same_name(parts[1], "answers");
}

bool name_is_header(const char *name) {
    return name_has_extension(name, "h") || name_has_extension(name, "inc") ||
           name_has_extension(name, "def");
}

bool name_is_source(const char *name) {
    return name_has_extension(name, "c") || name_is_header(name);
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

char *name_declared_folder(const Course *course, const char *name) {
    FOR_EACH (Exercise, exercise, course->exercises) {
        for (char **pattern = exercise->files; pattern != NULL && *pattern != NULL; pattern++) {
            g_autofree char *folder = path_folder(*pattern);
            g_autofree char *path = g_strconcat(folder, name, NULL);
            bool is_there =
                exercise_takes_file(exercise, path) && !exercise_takes_loosely(exercise, path);
            if (folder[0] != '\0' && (is_there || name_role(course, path) == exercise->name)) {
                return g_steal_pointer(&folder);
            }
        }

        const char *given = tree_find_name(exercise->given, name);
        if (given != NULL && strchr(given, '/') != NULL) {
            return path_folder(given);
        }
    }
    return NULL;
}

bool name_is_asked_for(const Course *course, const char *name) {
    const char *role = name_role(course, name);
    const Exercise *exercise = role != NULL ? exercises_find(course->known, role) : NULL;
    return (role != NULL && (exercise == NULL || exercise->is_listed)) ||
           name_taker(course, name) != NULL || name_is_given(course, name);
}

bool name_is_taken_loosely(const Course *course, const char *name) {
    const char *taker = name_taker(course, name);
    return taker != NULL && exercise_takes_loosely(exercises_find(course->known, taker), name);
}
