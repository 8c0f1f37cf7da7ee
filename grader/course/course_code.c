#include "course/course_code.h"

#include "base/asset.h"
#include "base/c_source.h"
#include "base/file.h"
#include "course/exercise_entry.h"
#include "kinds/presets.h"

enum { MOST_SOURCE_BYTES = 1 << 20 };

static void add_if_absent(GTree *tree, const char *folder, const char *asset_folder,
                          const char *name) {
    g_autofree char *asset = g_build_filename(asset_folder, name, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!tree_holds(tree, path)) {
        tree_add(tree, path, asset_get(asset));
    }
}

void course_add_built_in_headers(GTree *tree, const char *include, const char *tests) {
    g_auto(GStrv) blocks = presets_building_blocks();
    for (char **block = blocks; include != NULL && *block != NULL; block++) {
        g_autofree char *name = g_strconcat(*block, ".h", NULL);
        add_if_absent(tree, include, "include", name);
    }

    if (include != NULL) {
        add_if_absent(tree, include, "include", "search.h");
        add_if_absent(tree, include, "include", "reverse.h");
    }
    if (tests != NULL) {
        add_if_absent(tree, tests, "tests", "check.h");
    }
}

/* Adds the headers in a folder of the course, under `prefix`. */
static bool load_headers(const Course *course, const char *part, GTree *headers, const char *prefix,
                         GError **error) {
    g_autofree char *folder = g_build_filename(course->folder, part, NULL);
    if (course->format > 1 && access(folder, R_OK) != 0) {
        return true;
    }

    g_autoptr(GPtrArray) names = folder_list(folder, error);
    FOR_EACH (char, name, names) {
        g_autofree char *from = g_build_filename(folder, name, NULL);
        g_autofree char *path = g_build_filename(prefix, name, NULL);
        if (g_str_has_suffix(name, ".h") && !tree_add_copy(headers, path, from, error)) {
            return false;
        }
    }
    return names != NULL;
}

static char *path_of(const Exercise *exercise, const char *part, const char *ending) {
    g_autofree char *whole =
        g_strconcat(exercise->course->folder, "/", part, "/", exercise->name, ending, NULL);
    return path_for_display(whole);
}

static Test *find_test(const Exercise *exercise, const char *name) {
    FOR_EACH (Test, test, exercise->tests) {
        if (g_str_equal(test->name, name)) {
            return test;
        }
    }
    return NULL;
}

static GBytes *load_suite(Exercise *exercise, const char *path, bool hidden, GError **error) {
    g_autoptr(GBytes) suite = file_read(path, MOST_SOURCE_BYTES, LINKS_FOLLOWED, error);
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
    GBytes *header = g_tree_lookup(exercise->course->headers, name);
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
    if (exercise->kind != KIND_SUITE || map->kind != YAML_MAP) {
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
    g_autofree char *path = path_of(exercise, "exercises/tests", "_test.c");
    g_autofree char *hidden = path_of(exercise, "reference/tests", "_test.c");
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return yaml_fail(entry, error, "%s has no suite. Write its cmocka tests in %s",
                         exercise->name, path);
    }

    exercise->suite = load_suite(exercise, path, false, error);
    if (exercise->suite == NULL || exercise->course->format == 1) {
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

static bool is_built_in(const Exercise *exercise, GBytes *source) {
    g_autoptr(GBytes) sums = asset_get("reference.sums");
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, source);
    g_autofree char *line = g_strdup_printf("%s  reference/%s.c\n", sum, exercise->name);
    return exercise->is_preset && strstr(g_bytes_get_data(sums, NULL), line) != NULL;
}

/* One that is still a stub counts as none. */
static bool load_reference(Exercise *exercise, GError **error) {
    g_autofree char *path = path_of(exercise, "reference", ".c");
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return true;
    }

    g_autoptr(GBytes) source = file_read(path, MOST_SOURCE_BYTES, LINKS_FOLLOWED, error);
    if (source != NULL && !is_built_in(exercise, source) && !c_source_is_stub(source)) {
        exercise->reference = g_bytes_ref(source);
    }
    return source != NULL;
}

/* A slip in such a file's name would otherwise drop its tests without a word. */
static bool check_hidden_suites(const Course *course, GError **error) {
    g_autofree char *folder = g_build_filename(course->folder, "reference", "tests", NULL);
    g_autoptr(GPtrArray) names = folder_list(folder, NULL);

    FOR_EACH (char, name, names) {
        g_autofree char *public =
            g_build_filename(course->folder, "exercises", "tests", name, NULL);
        g_auto(GStrv) is_code = text_match("\\.c$", name);
        if (is_code != NULL && !g_file_test(public, G_FILE_TEST_EXISTS)) {
            return fail_input(error,
                              "reference/tests/%s would never run. Name it NAME_test.c, as its "
                              "suite in exercises/tests/ is named",
                              name);
        }
    }
    return true;
}

static bool load_secrets(Course *course, GError **error) {
    FOR_EACH (Exercise, exercise, course->known) {
        if (!load_reference(exercise, error)) {
            return false;
        }
    }
    return check_hidden_suites(course, error) &&
           load_headers(course, "reference", course->secret_headers, "reference", error) &&
           load_headers(course, "reference/tests", course->secret_headers, "reference/tests",
                        error);
}

bool course_load_code(Course *course, const Yaml *entries, GError **error) {
    if (!load_headers(course, "exercises/include", course->headers, "", error)) {
        return false;
    }
    if (course->format > 1) {
        course_add_built_in_headers(course->headers, "", NULL);
    }

    bool has_suites = false;
    guint index = 0;
    FOR_EACH_YAML (entry, entries) {
        Exercise *exercise = g_ptr_array_index(course->exercises, index++);
        has_suites |= exercise->kind == KIND_SUITE;
        if ((exercise->kind == KIND_SUITE && !load_tests(exercise, entry, error)) ||
            !read_weights(exercise, yaml_get(entry, "weights"), error)) {
            return false;
        }
    }

    if (has_suites && !load_headers(course, "exercises/tests", course->test_headers, "", error)) {
        return false;
    }
    if (has_suites && course->format > 1) {
        course_add_built_in_headers(course->test_headers, NULL, "");
    }
    return course->format == 1 || load_secrets(course, error);
}
