#include "class/similar_authors.h"

#include "base/each.h"
#include "base/file.h"
#include "base/json.h"
#include "base/sheet.h"
#include "base/text.h"
#include "base/tree.h"
#include "submission/uploads.h"

static void author_free(void *data) {
    Author *author = data;
    g_free(author->name);
    g_free(author->key);
    g_free(author->earlier);
    g_free(author->folder);
    g_hash_table_unref(author->files);
    g_ptr_array_unref(author->wrong_runs);
    g_free(author);
}

GPtrArray *authors_new(void) {
    return g_ptr_array_new_with_free_func(author_free);
}

static void read_exercise(Author *author, const json_t *exercise) {
    const char *name = json_string_value(json_object_get(exercise, "name"));
    const char *file = json_string_value(json_object_get(exercise, "file"));
    if (name == NULL || file == NULL || strchr(file, '/') != NULL) {
        return;
    }
    g_hash_table_insert(author->files, (char *)g_intern_string(name), g_strdup(file));

    const json_t *scenarios = json_object_get(exercise, "scenarios");
    for (size_t i = 0; i < json_array_size(scenarios); i++) {
        const char *scenario =
            json_string_value(json_object_get(json_array_get(scenarios, i), "name"));
        json_int_t hash =
            json_integer_value(json_object_get(json_array_get(scenarios, i), "wrong_visits"));
        if (scenario != NULL && hash != 0) {
            g_autofree char *run = g_strdup_printf("%s: %s\t%x", name, scenario, (unsigned)hash);
            g_ptr_array_add(author->wrong_runs, (char *)g_intern_string(run));
        }
    }
}

static void read_report(Author *author) {
    g_autofree char *path = g_build_filename(author->folder, "report.json", NULL);
    json_auto_t *report = json_load_file(path, 0, NULL);
    const json_t *exercises = json_object_get(report, "exercises");

    for (size_t i = 0; i < json_array_size(exercises); i++) {
        read_exercise(author, json_array_get(exercises, i));
    }
}

bool authors_load(GPtrArray *authors, const char *results, bool is_earlier, GError **error) {
    g_autofree char *path = g_build_filename(results, "grades.csv", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return fail_input(
            error, "%s is no folder of results: it has no grades.csv. Run batch first", results);
    }

    g_autoptr(Sheet) grades = sheet_load(path, error);
    if (grades == NULL) {
        return false;
    }
    const SheetRow *header = grades->rows->len > 0 ? g_ptr_array_index(grades->rows, 0) : NULL;
    if (header == NULL || sheet_column(header, "student") < 0 ||
        sheet_column(header, "folder") < 0) {
        return fail_input(
            error, "%s:1: the columns \"student\" and \"folder\" are missing. Run batch again",
            path);
    }

    FOR_EACH (SheetRow, row, grades->rows) {
        const char *key = sheet_cell(row, sheet_column(header, "folder"));
        if (row == header || key[0] == '\0' || strpbrk(key, "./") != NULL) {
            continue;
        }

        Author *author = g_new(Author, 1);
        *author = (Author){.name = text_safe_line(sheet_cell(row, sheet_column(header, "student"))),
                           .key = text_safe_line(key),
                           .earlier = is_earlier ? text_safe_line(results) : NULL,
                           .folder = g_build_filename(results, key, NULL),
                           .files = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                           .wrong_runs = g_ptr_array_new()};
        g_ptr_array_add(authors, author);
        read_report(author);
    }
    return true;
}

GBytes *author_source(const Author *author, const Exercise *exercise) {
    const char *file = g_hash_table_lookup(author->files, exercise->name);
    g_autofree char *path = g_build_filename(author->folder, "files", file, NULL);
    return file != NULL ? file_read(path, SOURCE_MOST_BYTES, LINKS_REFUSED, NULL) : NULL;
}

GBytes *course_source(const Exercise *exercise, const char *part) {
    g_autofree char *path =
        g_strdup_printf("%s/%s/%s.c", exercise->course->folder, part, exercise->name);
    return file_read(path, SOURCE_MOST_BYTES, LINKS_FOLLOWED, NULL);
}

static void add_if_there(GTree *tree, const char *folder, const Exercise *exercise,
                         GBytes *source) {
    g_autofree char *path = g_strdup_printf("%s/%s.c", folder, exercise->name);
    if (source != NULL) {
        tree_add(tree, path, source);
    }
}

GTree *authors_as_tree(const GPtrArray *authors, const Course *course) {
    GTree *tree = tree_new();

    FOR_EACH (Exercise, exercise, course->exercises) {
        add_if_there(tree, "base", exercise, course_source(exercise, "exercises"));
        for (guint i = 0; i < authors->len; i++) {
            const Author *author = g_ptr_array_index(authors, i);
            g_autofree char *folder = author->earlier != NULL
                                          ? g_strdup_printf("earlier/%u-%s", i, author->key)
                                          : g_strdup_printf("submissions/%s", author->key);
            add_if_there(tree, folder, exercise, author_source(author, exercise));
        }
    }
    return tree;
}
