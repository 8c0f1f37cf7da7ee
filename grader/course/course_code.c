#include "course/course_code.h"

#include "base/asset.h"
#include "base/c_source.h"
#include "base/file.h"
#include "base/text.h"
#include "course/exercise_files.h"
#include "kinds/building_blocks.h"
#include "kinds/kind.h"

#include <string.h>
#include <unistd.h>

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
    g_auto(GStrv) blocks = building_block_names();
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
    if (access(folder, R_OK) != 0) {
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

static bool is_built_in(const Exercise *exercise, GBytes *source) {
    g_autoptr(GBytes) sums = asset_get("reference.sums");
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, source);
    g_autofree char *line = g_strdup_printf("%s  reference/%s.c\n", sum, exercise->name);
    return exercise->has_built_in_solution && strstr(g_bytes_get_data(sums, NULL), line) != NULL;
}

/* One that is still a stub counts as none. */
static bool load_reference(Exercise *exercise, GError **error) {
    g_autofree char *whole =
        g_build_filename(exercise->course->folder, "reference", exercise->file, NULL);
    g_autofree char *path = path_for_display(whole);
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
        g_autofree char *path = g_build_filename("reference", "tests", name, NULL);
        bool is_used = g_file_test(public, G_FILE_TEST_EXISTS);
        FOR_EACH (Exercise, exercise, course->exercises) {
            is_used |= tree_holds(exercise->case_files, path);
        }

        if (is_code != NULL && !is_used) {
            return fail_input(error,
                              "reference/tests/%s would never run. Name it NAME_test.c, as its "
                              "suite in exercises/tests/ is named, or NAME_generate.c or "
                              "NAME_check.c for a program",
                              name);
        }
    }
    return true;
}

static bool load_secrets(Course *course, GError **error) {
    FOR_EACH (Exercise, exercise, course->known) {
        if (!load_reference(exercise, error) || !exercise_load_solution(exercise, error)) {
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
    /* Our queue.h would take the place of the one that a student of another course writes. */
    bool needs_ours = course->exercises->len == 0;
    FOR_EACH (Exercise, exercise, course->exercises) {
        needs_ours |= !exercise->kind->stands_alone || exercise->states_uses;
    }
    if (!course->is_all_built_in && needs_ours) {
        course_add_built_in_headers(course->headers, "", NULL);
    }

    bool has_suites = false;
    guint index = 0;
    FOR_EACH_YAML (entry, entries) {
        Exercise *exercise = g_ptr_array_index(course->exercises, index++);
        const Kind *kind = exercise->kind;
        if (!exercise_load_given(exercise, entry, error) ||
            (kind->load_files != NULL && !kind->load_files(exercise, entry, error))) {
            return false;
        }
        has_suites |= exercise->suite != NULL;
    }

    if (has_suites && !load_headers(course, "exercises/tests", course->test_headers, "", error)) {
        return false;
    }
    if (has_suites && !course->is_all_built_in) {
        course_add_built_in_headers(course->test_headers, NULL, "");
    }
    return course->is_all_built_in || load_secrets(course, error);
}
