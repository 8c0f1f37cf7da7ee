#include "course/exercise_files.h"

#include "base/file.h"
#include "base/text.h"
#include "base/yaml_values.h"
#include "submission/handin.h"
#include "submission/uploads.h"

#include <string.h>

#define FOLDER "\\w[\\w+-]{0,60}"
#define FILE_NAME "^(" FOLDER "/){0,6}[\\w*?][\\w*?.-]{0,80}\\.[ch]$"

/* Nothing that loads code into the compiler, or turns off one of our checks. */
#define FLAG                                                                                       \
    "^(?-i:-(?:std=[\\w:]+|ansi|pedantic(?:-errors)?|[DU]\\w+(?:=[!-~]*)?|W(?![lap],)[\\w=+-]+|"   \
    "f(?:no-)?(?:signed-char|unsigned-char|common|wrapv|builtin[\\w-]*|strict-aliasing)|O\\w*|"    \
    "g\\w*|w|l(?:m|c|pthread)|pthread|-(?:std=[\\w:]+|ansi|pedantic(?:-errors)?|(?:all|extra)-"    \
    "warnings)|"                                                                                   \
    "I(?:\\./?|(?:\\./)?(?:" FOLDER "/?){1,6})))$"

/* A lone word stands for a list of one, and words may share an item, as they do in a Makefile. */
static bool read_words(const Yaml *node, const char *pattern, const char *complaint, char ***words,
                       GError **error) {
    if (node == NULL || yaml_is_blank(node)) {
        return true;
    }

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const Yaml *item = node->kind == YAML_LIST ? node->first : node; item != NULL;
         item = node->kind == YAML_LIST ? item->next : NULL) {
        g_autoptr(GString) text = g_string_new(item->text);
        g_string_replace(text, "-I ", "-I", 0);
        g_auto(GStrv) parts = g_regex_split_simple("(?:,\\s|\\s)\\s*", text->str, G_REGEX_RAW, 0);
        if (parts[0] == NULL) {
            return yaml_fail(item, error, "this item %s", complaint);
        }

        for (char **part = parts; *part != NULL; part++) {
            g_auto(GStrv) match = text_match(pattern, *part);
            if (match == NULL) {
                return yaml_fail(item, error, "\"%.60s\" %s", *part, complaint);
            }
            g_strv_builder_add(builder, *part);
        }
    }

    *words = g_strv_builder_end(builder);
    return true;
}

/* Lines are always kept, and these libraries are always there. */
static void drop_needless_flags(char **flags) {
    char **kept = flags;

    for (char **flag = flags; flag != NULL && *flag != NULL; flag++) {
        char *text = g_steal_pointer(flag);
        if (strchr("gl", text[1]) != NULL || g_str_equal(text, "-pthread")) {
            g_free(text);
        } else {
            *kept++ = text;
        }
    }
}

bool exercise_read_build(Exercise *exercise, const Yaml *entry, GError **error) {
    const Yaml *files = yaml_get(entry, "files");
    if (!read_words(files, FILE_NAME,
                    "is no name of a .c or .h file. Write such as Graph.c, src/graph.c or \"*.c\"",
                    &exercise->files, error) ||
        !read_words(yaml_get(entry, "cflags"), FLAG,
                    "is no flag that a course may set. Those are -std, -ansi, -pedantic, -D, -U, "
                    "-W, -O, and -I with a folder of the exercise",
                    &exercise->cflags, error) ||
        !read_words(yaml_get(entry, "forbid"), "^[a-z_]\\w*$", "is no name of a function",
                    &exercise->forbidden, error)) {
        return false;
    }
    drop_needless_flags(exercise->cflags);

    /* The exercise's own name stands for it if it is listed, and else the first .c file that is. */
    bool has_code = exercise->files == NULL;
    for (char **name = exercise->files; name != NULL && *name != NULL; name++) {
        bool is_code = g_str_has_suffix(*name, ".c");
        if (is_code && strpbrk(*name, "*?") == NULL &&
            !exercise_takes_file(exercise, exercise->file)) {
            exercise->file = g_intern_string(*name);
        }
        has_code |= is_code;
    }
    return has_code || yaml_fail(files, error, "files must list a .c file");
}

static bool students_write(const Exercise *exercise, const char *path) {
    return g_str_equal(path, exercise->file) ||
           (exercise->files != NULL && g_strv_contains((const char *const *)exercise->files, path));
}

/* A pattern gives the files of its folder, but those that students are asked for by name. One that
 * gives none stays, to be reported as missing. */
static char **without_patterns(const Exercise *exercise, char **names) {
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

    for (char **name = names; name != NULL && *name != NULL; name++) {
        g_autofree char *folder = path_folder(*name);
        g_autofree char *whole =
            g_build_filename(exercise->course->folder, "exercises", folder, NULL);
        g_autoptr(GPtrArray) there = strpbrk(*name, "*?") != NULL ? folder_list(whole, NULL) : NULL;
        bool any_matches = false;

        FOR_EACH (char, file, there) {
            g_autofree char *path = g_strconcat(folder, file, NULL);
            if (g_pattern_match_simple(*name, path) && !students_write(exercise, path)) {
                g_strv_builder_add(paths, path);
                any_matches = true;
            }
        }
        if (!any_matches) {
            g_strv_builder_add(paths, *name);
        }
    }
    return g_strv_builder_end(paths);
}

bool exercise_load_given(Exercise *exercise, const Yaml *entry, GError **error) {
    const Yaml *node = yaml_get(entry, "given");
    g_auto(GStrv) names = NULL;
    if (!read_words(node, FILE_NAME, "is no name of a .c or .h file in exercises/", &names,
                    error)) {
        return false;
    }

    g_auto(GStrv) paths = without_patterns(exercise, names);
    for (char **name = paths; *name != NULL; name++) {
        g_autofree char *beside =
            g_build_filename(exercise->course->folder, "exercises", *name, NULL);
        GBytes *header = g_tree_lookup(exercise->course->headers, *name);
        bool is_beside = g_file_test(beside, G_FILE_TEST_IS_REGULAR);

        if (text_same_name(*name, exercise->file)) {
            return yaml_fail(node, error,
                             "%s is the file that students write, so it cannot be given. List "
                             "theirs under \"files\"",
                             *name);
        }
        if (!is_beside && header == NULL) {
            return yaml_fail(node, error, "there is no exercises/%s to give", *name);
        }

        if (!is_beside) {
            tree_add(exercise->given, *name, g_bytes_ref(header));
        } else if (!tree_add_copy(exercise->given, *name, beside, error)) {
            return false;
        }
    }
    return true;
}

/* The headers at the top serve every exercise, and are loaded apart. */
static bool is_of_solution(const Exercise *exercise, const char *path) {
    bool is_header_below = g_str_has_suffix(path, ".h") && strchr(path, '/') != NULL &&
                           path_may_be_built(path) && course_takes_folders(exercise->course);
    return exercise_takes_file(exercise, path) || is_header_below;
}

bool exercise_load_solution(Exercise *exercise, GError **error) {
    g_autofree char *folder = g_build_filename(exercise->course->folder, "reference", NULL);
    g_autoptr(GPtrArray) found = uploads_new();
    if (exercise->files != NULL) {
        uploads_from_folder(found, folder, HANDIN_MOST_DEPTH, G_MAXUINT, NULL);
    }

    FOR_EACH (Upload, file, found) {
        g_autofree char *path = g_build_filename(folder, file->path, NULL);
        if (is_of_solution(exercise, file->path) &&
            !tree_add_copy(exercise->solution, file->path, path, error)) {
            return false;
        }
    }
    return true;
}

static void write_words(json_t *entry, const char *key, char **words) {
    json_t *list = words != NULL ? json_array() : NULL;

    for (char **word = words; list != NULL && *word != NULL; word++) {
        json_array_append_new(list, json_string(*word));
    }
    json_object_set_new(entry, key, list);
}

void exercise_write_build(const Exercise *exercise, json_t *entry) {
    json_auto_t *given = json_array();
    FOR_EACH_FILE (file, exercise->given) {
        json_array_append_new(given, json_string(file.path));
    }

    write_words(entry, "files", exercise->files);
    write_words(entry, "cflags", exercise->cflags);
    write_words(entry, "forbid", exercise->forbidden);
    if (json_array_size(given) > 0) {
        json_object_set(entry, "given", given);
    }
}
