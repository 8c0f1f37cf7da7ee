#include "class/similar_authors.h"

#include "base/each.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "base/tree.h"
#include "class/store.h"
#include "submission/uploads.h"

#include <string.h>

static void author_free(void *data) {
    Author *author = data;
    g_free(author->name);
    g_free(author->shown_name);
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

static void add_exercise(Author *author, const ExerciseResult *graded) {
    const char *name = graded->exercise->name;
    if (graded->file == NULL || strchr(graded->file, '/') != NULL) {
        return;
    }
    g_hash_table_insert(author->files, (char *)name, g_strdup(graded->file));

    for (guint i = 0; i < graded->scenarios->len; i++) {
        ScenarioResult scenario = g_array_index(graded->scenarios, ScenarioResult, i);
        if (scenario.wrong_visits != 0) {
            g_autofree char *run =
                g_strdup_printf("%s: %s\t%x", name, scenario.name, scenario.wrong_visits);
            g_ptr_array_add(author->wrong_runs, (char *)g_intern_string(run));
        }
    }
}

bool authors_load(GPtrArray *authors, const Course *course, const char *results, bool is_earlier,
                  GError **error) {
    g_autoptr(GPtrArray) keys = results_list_students(results, error);
    json_auto_t *names = results_shown_names(results);

    FOR_EACH (char, key, keys) {
        g_autoptr(Result) result = results_load_student(results, course, key, RESULT_BRIEF);
        if (result == NULL) {
            continue;
        }

        Author *author = g_new(Author, 1);
        *author = (Author){.name = text_safe_line(result->submission),
                           .shown_name = text_safe_line(json_text_at(names, key) != NULL
                                                            ? json_text_at(names, key)
                                                            : result->submission),
                           .key = g_strdup(key),
                           .earlier = is_earlier ? text_safe_line(results) : NULL,
                           .folder = g_build_filename(results, key, NULL),
                           .files = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                           .wrong_runs = g_ptr_array_new()};
        g_ptr_array_add(authors, author);

        FOR_EACH (ExerciseResult, graded, result->exercises) {
            add_exercise(author, graded);
        }
    }
    return keys != NULL;
}

GBytes *author_source(const Author *author, const Exercise *exercise) {
    const char *file = g_hash_table_lookup(author->files, exercise->name);
    g_autofree char *path = g_build_filename(author->folder, "files", file, NULL);
    return file != NULL ? file_read(path, SOURCE_MOST_BYTES, LINKS_REFUSED, NULL) : NULL;
}

GBytes *course_source(const Exercise *exercise, const char *part) {
    g_autofree char *path =
        g_strdup_printf("%s/%s/%s", exercise->course->folder, part, exercise->file);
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
