#include "kinds/suite/files.h"

#include "base/c_source.h"
#include "base/file.h"
#include "base/text.h"
#include "base/yaml_values.h"
#include "model/course.h"

enum { MOST_SUITE_BYTES = 1 << 20 };

static Test *find_test(const Exercise *exercise, const char *name) {
    FOR_EACH (Test, test, exercise->tests) {
        if (g_str_equal(test->name, name)) {
            return test;
        }
    }
    return NULL;
}

static GBytes *load_suite(Exercise *exercise, const char *path, bool hidden, GError **error) {
    g_autoptr(GBytes) suite = file_read(path, MOST_SUITE_BYTES, LINKS_FOLLOWED, error);
    if (suite == NULL) {
        return NULL;
    }

    g_autoptr(GPtrArray) names = texts_new();
    c_source_list_tests(suite, names);
    if (names->len == 0) {
        return fail_input(error, "%s:1: the suite lists no cmocka_unit_test(...)", path);
    }

    for (guint i = 0; i < names->len; i++) {
        const char *name = g_intern_string(g_ptr_array_index(names, i));
        const Test *earlier = find_test(exercise, name);
        if (earlier != NULL && earlier->hidden != hidden) {
            return fail_input(error, "%s:1: the public suite has a test called %s too. Rename one",
                              path, name);
        }

        Test test = {name, (int)i, 1, hidden};
        g_ptr_array_add(exercise->tests, g_memdup2(&test, sizeof test));
    }
    return g_steal_pointer(&suite);
}

/* What students must define is what the exercise's header declares, or else the suite itself. */
static bool list_functions(Exercise *exercise, const Yaml *entry, GError **error) {
    g_autofree char *name = g_strconcat(exercise->name, ".h", NULL);
    GBytes *header = g_tree_lookup(exercise->given, name);
    header = header != NULL ? header : g_tree_lookup(exercise->course->headers, name);
    g_autoptr(GPtrArray) functions = texts_new();
    c_source_list_declared(header != NULL ? header : exercise->suite, functions);
    if (functions->len == 0) {
        return yaml_fail(
            entry, error,
            "%s gives students nothing to write. Declare its functions in exercises/include/%s",
            exercise->name, name);
    }

    g_ptr_array_add(functions, NULL);
    g_strfreev(exercise->functions);
    exercise->functions = g_strdupv((char **)functions->pdata);
    return true;
}

static bool read_weights(Exercise *exercise, const Yaml *map, GError **error) {
    if (map == NULL) {
        return true;
    }
    if (map->kind != YAML_MAP) {
        return yaml_fail(map, error, "weights are for a suite's tests, as in {its_big_test: 3}");
    }

    g_autofree const char **names = g_new0(const char *, exercise->tests->len + 1);
    for (guint i = 0; i < exercise->tests->len; i++) {
        names[i] = ((const Test *)g_ptr_array_index(exercise->tests, i))->name;
    }

    FOR_EACH_YAML (key, map) {
        int index = 0;
        if (!yaml_choice(key, "a test's name", names, &index, error) ||
            !yaml_int(key->value, "a weight", 1, MOST_POINTS,
                      &find_test(exercise, names[index])->weight, error)) {
            return false;
        }
    }
    return true;
}

static bool load_tests(Exercise *exercise, const Yaml *entry, GError **error) {
    g_autofree char *path = exercise_path(exercise, "exercises/tests", "_test.c");
    g_autofree char *hidden = exercise_path(exercise, "reference/tests", "_test.c");
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return yaml_fail(entry, error, "%s has no suite. Write its cmocka tests in %s",
                         exercise->name, path);
    }

    exercise->suite = load_suite(exercise, path, false, error);
    if (exercise->suite == NULL || exercise->course->is_all_built_in) {
        return exercise->suite != NULL;
    }

    if (g_file_test(hidden, G_FILE_TEST_EXISTS)) {
        exercise->hidden_suite = load_suite(exercise, hidden, true, error);
        if (exercise->hidden_suite == NULL) {
            return false;
        }
    }
    return list_functions(exercise, entry, error);
}

bool suite_load_files(Exercise *exercise, const Yaml *entry, GError **error) {
    return load_tests(exercise, entry, error) &&
           read_weights(exercise, yaml_get(entry, "weights"), error);
}
