#include "course/release.h"

#include "base/each.h"
#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"
#include "base/yaml_values.h"

#define SETTINGS "exercises/course.yaml"

/* What the last handout wrote, as sha256sum lists files. */
#define RECORD ".ci/handout.sums"

enum { MOST_FILE_BYTES = 256 << 20, DIGEST_LENGTH = 64 };

/* The folder's course.yaml; NULL, with no error, if it has none. */
static YamlFile *earlier_settings(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, SETTINGS, NULL);
    g_autoptr(YamlFile) file =
        g_file_test(path, G_FILE_TEST_EXISTS) ? yaml_load(path, error) : NULL;

    if (file != NULL && yaml_get(file->root, "withheld_scenarios") == NULL) {
        return fail_input(
            error,
            "%s holds other things: a course of its own. Name a new folder, or an earlier handout",
            folder);
    }
    return g_steal_pointer(&file);
}

static bool was_released(const YamlFile *earlier, const Assignment *assignment) {
    const Yaml *list = earlier != NULL ? yaml_get(earlier->root, "assignments") : NULL;

    FOR_EACH_YAML (item, list) {
        const Yaml *name = yaml_get(item, "name");
        if (name != NULL && text_same_name(name->text, assignment->name)) {
            return true;
        }
    }
    return false;
}

static bool check_uses(const Course *course, GError **error) {
    FOR_EACH (Exercise, exercise, course->exercises) {
        for (char **name = exercise->uses; *name != NULL; name++) {
            if (!exercises_find(course->known, *name)->has_built_in_solution &&
                exercises_find(course->exercises, *name) == NULL) {
                return fail_input(error, "%s uses %s. Hand out the assignment with that one first",
                                  exercise->name, *name);
            }
        }
    }
    return true;
}

GPtrArray *release_choose(Course *course, const char *name, const char *folder, GError **error) {
    if (name == NULL) {
        return g_ptr_array_ref(course->assignments);
    }

    g_autoptr(GError) cause = NULL;
    const Assignment *named = course_find_assignment(course, name, &cause);
    g_autoptr(YamlFile) earlier = named != NULL ? earlier_settings(folder, &cause) : NULL;
    if (cause != NULL) {
        return fail_input(error, "%s", cause->message);
    }

    g_autoptr(GPtrArray) released = g_ptr_array_new();
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    FOR_EACH (Assignment, assignment, course->assignments) {
        if (assignment == named || was_released(earlier, assignment)) {
            g_ptr_array_add(released, assignment);
            g_ptr_array_extend(parts, assignment->parts, NULL, NULL);
        }
    }

    course_keep_parts(course, parts);
    return check_uses(course, error) ? g_steal_pointer(&released) : NULL;
}

/* Paths to digests. */
static GHashTable *read_record(const char *folder) {
    GHashTable *digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *path = g_build_filename(folder, RECORD, NULL);
    g_autoptr(GBytes) record = file_read(path, MOST_FILE_BYTES, LINKS_REFUSED, NULL);
    g_auto(GStrv) lines =
        g_strsplit_set(record != NULL ? g_bytes_get_data(record, NULL) : "", "\r\n", -1);

    for (char **line = lines; *line != NULL; line++) {
        if (strlen(*line) > DIGEST_LENGTH + 2) {
            g_hash_table_insert(digests, g_strdup(*line + DIGEST_LENGTH + 2),
                                g_strndup(*line, DIGEST_LENGTH));
        }
    }
    return digests;
}

/* Grading reads these, and they are written from the course. Nobody keeps work in them. */
static bool is_generated(const char *path) {
    return g_strv_contains(
        (const char *[]){SETTINGS, "exercises/quiz.yaml", "exercises/lessons.yaml", NULL}, path);
}

/* A file may be there under another letter case, and a stub beside it would compete with it. */
static bool is_there(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *wanted = g_path_get_basename(path);
    g_autoptr(GPtrArray) names = folder_list(folder, NULL);

    FOR_EACH (char, name, names) {
        if (g_ascii_strcasecmp(name, wanted) == 0) {
            return true;
        }
    }
    return g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

static bool may_write(const char *folder, const char *name, const char *earlier_digest) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!path_is_inside(path, folder) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        return false;
    }
    if (!is_there(path) || is_generated(name)) {
        return true;
    }

    g_autoptr(GBytes) bytes = file_read(path, MOST_FILE_BYTES, LINKS_REFUSED, NULL);
    g_autofree char *digest =
        bytes != NULL ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;
    return digest != NULL && g_strcmp0(digest, earlier_digest) == 0;
}

bool release_write(GTree *tree, const char *folder, bool may_hold_work, GPtrArray *kept,
                   GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(YamlFile) earlier = earlier_settings(folder, &cause);
    if (cause != NULL) {
        return fail_input(error, "%s", cause->message);
    }
    if (earlier == NULL && !may_hold_work && !tree_check_has_room(tree, folder, error)) {
        return false;
    }

    if (!folder_make(folder, 0777, error)) {
        return false;
    }

    g_autoptr(GHashTable) digests = read_record(folder);
    g_autoptr(GTree) written = tree_new();
    GString *record = g_string_new(NULL);
    FOR_EACH_FILE (file, tree) {
        const char *before = g_hash_table_lookup(digests, file.path);
        g_autofree char *now = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file.bytes);
        g_string_append_printf(record, "%s  %s\n", now, file.path);

        /* Without a record, a file that is as it would be written needs no word either. */
        if (may_write(folder, file.path, before) || may_write(folder, file.path, now)) {
            tree_add(written, file.path, g_bytes_ref(file.bytes));
        } else if (g_strcmp0(before, now) != 0) {
            texts_add(kept, "%s", file.path);
        }
    }

    tree_add_text(written, RECORD, g_string_free(record, FALSE));
    return tree_write_over(written, folder, error);
}
