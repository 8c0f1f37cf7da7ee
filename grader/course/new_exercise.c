/* course.yaml is edited as text, so that the instructor's comments and layout stay. */
#include "course/new_exercise.h"

#include "base/file.h"
#include "base/text.h"
#include "course/course_file.h"
#include "course/exercise_entry.h"
#include "course/template.h"
#include "kinds/presets.h"

#include <string.h>

#define HINTS "\n  hints:\n    - " TEMPLATE_MARK ", or remove the hints."

typedef struct {
    const Yaml *root;
    char **lines; /* without their endings */
    int count;
} Settings;

static Course *read_settings(const char *path, const Yaml *root, GError **error) {
    g_autofree char *folder = g_build_filename(path, "..", "..", NULL);
    g_autoptr(Course) course = course_with_presets(folder);
    return course_read_settings(course, root, error) ? g_steal_pointer(&course) : NULL;
}

static const Yaml *key_of(const Settings *settings, const char *name) {
    const Yaml *key = settings->root->first;
    while (key != NULL && !text_same_name(key->text, name)) {
        key = key->next;
    }
    return key;
}

/* Replaces the first match of a pattern in a line, which is counted from 1. */
static void edit_line(const Settings *settings, int line, const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    char **place = &settings->lines[MIN(line, settings->count) - 1];
    g_autofree char *old = *place;
    int start = (int)strlen(old);
    int end = start;
    if (g_regex_match(regex, old, 0, &match)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
    }

    *place = g_strdup_printf("%.*s%s%s", start, old, text, old + end);
}

/* The list's last line, before any comments that belong to the next key. */
static int end_of_list(const Settings *settings, const Yaml *key) {
    int line = MIN(key->next != NULL ? key->next->line - 1 : G_MAXINT, settings->count);
    while (line > key->line && g_regex_match_simple("^(#|\\s*$|\\.\\.\\.)",
                                                    settings->lines[line - 1], G_REGEX_RAW, 0)) {
        line--;
    }
    return MAX(line, 1);
}

static void add_entry(const Settings *settings, const char *name, const Kind *kind,
                      const Draft *draft) {
    const Yaml *key = key_of(settings, "exercises");
    const Yaml *first = key->value->first;
    const char *model =
        first != NULL ? settings->lines[MIN(first->line, settings->count) - 1] : "  -";
    g_autofree char *indent = g_strdup_printf("\n%*s", (int)strspn(model, " "), "");

    g_autoptr(GString) entry = g_string_new(NULL);
    g_string_printf(entry, "\n- name: %s\n  kind: %s\n%s", name, kind->name, draft->entry);
    g_string_replace(entry, "\n", indent, 0);

    if (first == NULL) {
        edit_line(settings, key->line, " *\\[ *\\]", "");
    }
    edit_line(settings, end_of_list(settings, key), "\\z", entry->str);
}

/* Format 1 has another way of scoring by default, so the course's present one is written down. */
static void raise_format(const Settings *settings, const Course *course, int wanted,
                         GPtrArray *notes) {
    const Yaml *format = key_of(settings, "format");
    bool needs_scoring = course->format == 1 && key_of(settings, "scoring") == NULL;
    g_autofree char *number = g_strdup_printf("%d", wanted);
    g_autofree char *line = g_strdup_printf("format: %d\n", wanted);
    g_autofree char *added = g_strconcat(format == NULL ? line : "",
                                         needs_scoring ? "scoring: proportional\n" : "", NULL);

    if (format != NULL) {
        edit_line(settings, format->value->line, "\\d", number);
    }
    edit_line(settings, key_of(settings, "exercises")->line, "^(\xef\xbb\xbf)?\\K", added);
    texts_add(notes, "course.yaml now has format %d, and scores as it did", wanted);
}

static char *edited_settings(const YamlFile *file, const Course *course, const char *name,
                             const Kind *kind, const Draft *draft, GPtrArray *notes) {
    const char *text = g_bytes_get_data(file->source, NULL);
    g_auto(GStrv) lines = g_regex_split_simple("\\r\\n?|\\n", text, G_REGEX_RAW, 0);
    Settings settings = {file->root, lines, (int)g_strv_length(lines)};

    add_entry(&settings, name, kind, draft);
    if (course->total >= 0) {
        g_autofree char *total = g_strdup_printf("%ld", (long)course->total + draft->points);
        edit_line(&settings, key_of(&settings, "total")->value->line, "\\d+", total);
        texts_add(notes, "the total in course.yaml is now %s", total);
    }
    if (course->format < draft->format) {
        raise_format(&settings, course, draft->format, notes);
    }

    g_autofree char *joined = g_strjoinv("\n", lines);
    GString *edited = g_string_new(joined);
    g_string_replace(edited, "\n", strstr(text, "\r\n") != NULL ? "\r\n" : "\n", 0);
    return g_string_free(edited, FALSE);
}

static bool check_edit(const char *path, const char *text, const Course *before, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(YamlFile) file = yaml_parse(path, bytes, NULL);
    g_autoptr(Course) after = file != NULL ? read_settings(path, file->root, NULL) : NULL;
    return (after != NULL && after->exercises->len == before->exercises->len + 1) ||
           fail_input(error,
                      "%s:1: no entry can be added to this. Give each exercise lines of its own, "
                      "the first beginning with \"- \"",
                      path);
}

static GTree *starter_files(const char *name, const Kind *kind) {
    const char *const(*files)[3] = kind->starter.files;
    g_auto(GStrv) values = template_value(NULL, "NAME", g_strdup(name));
    values = template_value(values, "GUARD", g_ascii_strup(name, -1));

    GTree *tree = tree_new();
    for (int i = 0; files[i][0] != NULL; i++) {
        g_autofree char *path = g_strconcat(files[i][0], name, files[i][1], NULL);
        template_add(tree, path, files[i][2], values);
    }
    return tree;
}

static bool write_files(GTree *files, const Course *course, GPtrArray *notes, GError **error) {
    enum { MOST_LISTED = 8 };
    FOR_EACH_FILE (file, files) {
        g_autofree char *path = g_build_filename(course->folder, file.path, NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
        size_t size = 0;
        const char *text = g_bytes_get_data(file.bytes, &size);

        if (!exists &&
            (!folder_make(folder, 0777, error) || !file_replace(path, text, size, error))) {
            return false;
        }
        if (exists || g_tree_nnodes(files) <= MOST_LISTED) {
            texts_add(notes, exists ? "%s was there already, and is kept" : "wrote %s", file.path);
        }
    }
    return true;
}

static bool check_name(const Course *course, const char *name, const Kind *kind, GError **error) {
    const Exercise *known = exercises_find(course->known, name);
    if (known != NULL &&
        (known->kind == kind || g_ptr_array_find(course->exercises, known, NULL))) {
        return fail_input(
            error,
            g_ptr_array_find(course->exercises, known, NULL)
                ? "the course has %s already"
                : "%s is a built-in exercise. List it in course.yaml, or choose another name",
            known->name);
    }

    const char *fault = exercise_name_fault(name, kind);
    return fault == NULL || fail_input(error, "\"%.60s\" %s", name, fault);
}

static void draft_clear(Draft *draft) {
    g_free(draft->entry);
    g_clear_pointer(&draft->files, g_tree_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

bool course_add_exercise(const char *settings, const char *name, const Kind *kind,
                         const char *package, GPtrArray *notes, GError **error) {
    g_autoptr(YamlFile) file = yaml_load(settings, error);
    g_autoptr(Course) course = file != NULL ? read_settings(settings, file->root, error) : NULL;
    if (course == NULL || !check_name(course, name, kind, error)) {
        return false;
    }
    if (strlen(g_bytes_get_data(file->source, NULL)) != g_bytes_get_size(file->source)) {
        return fail_input(error, "%s:1: save this as UTF-8, so that an entry can be added",
                          settings);
    }

    g_auto(Draft) draft = {0};
    if (package == NULL) {
        draft = (Draft){g_strconcat(kind->starter.entry, HINTS, NULL), kind->starter.points,
                        kind->format, starter_files(name, kind)};
    } else if (!kind->read_package(name, package, &draft, notes, error)) {
        return false;
    }

    g_autofree char *text = edited_settings(file, course, name, kind, &draft, notes);
    return check_edit(settings, text, course, error) &&
           write_files(draft.files, course, notes, error) &&
           file_replace(settings, text, strlen(text), error);
}
