#include "model/exercise.h"

#include "base/c_source.h"
#include "base/text.h"
#include "base/tree.h"

#include <string.h>

const char *const CRITERION_NAMES[] = {"completeness", "optimality", "order",    "tests",
                                       "memory",       "efficiency", "warnings", NULL};

static void exercise_free(void *data) {
    Exercise *exercise = data;
    g_strfreev(exercise->files);
    g_strfreev(exercise->cflags);
    g_strfreev(exercise->forbidden);
    g_tree_unref(exercise->given);
    g_tree_unref(exercise->solution);
    g_tree_unref(exercise->case_files);
    g_clear_pointer(&exercise->course_faults, g_ptr_array_unref);
    json_decref(exercise->settings);
    g_strfreev(exercise->functions);
    g_strfreev(exercise->uses);
    g_ptr_array_unref(exercise->hints);
    g_ptr_array_unref(exercise->tests);
    g_bytes_unref(exercise->hidden_suite);
    g_bytes_unref(exercise->reference);
    g_bytes_unref(exercise->suite);
    g_free(exercise);
}

GPtrArray *exercises_new(void) {
    return g_ptr_array_new_with_free_func(exercise_free);
}

Exercise *exercises_add(GPtrArray *exercises, const char *name, const Kind *kind) {
    g_autofree char *file = g_strconcat(name, ".c", NULL);
    Exercise *exercise = g_new(Exercise, 1);
    *exercise = (Exercise){.name = g_intern_string(name),
                           .title = g_intern_string(name),
                           .kind = kind,
                           .file = g_intern_string(file),
                           .given = tree_new(),
                           .solution = tree_new(),
                           .case_files = tree_new(),
                           .settings = json_object(),
                           .hints = texts_new(),
                           .limits = limits_usual(),
                           .tests = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(exercises, exercise);
    return exercise;
}

Exercise *exercises_find(const GPtrArray *exercises, const char *name) {
    FOR_EACH (Exercise, exercise, exercises) {
        if (text_same_name(name, exercise->name)) {
            return exercise;
        }
    }
    return NULL;
}

Exercise *exercises_choose(const GPtrArray *exercises, const char *name, const char *complaint,
                           GError **error) {
    g_autofree const char **names = exercises_names(exercises);
    int index = text_choose(name, names, complaint, error);
    return index >= 0 ? g_ptr_array_index(exercises, index) : NULL;
}

const char **exercises_names(const GPtrArray *exercises) {
    const char **names = g_new0(const char *, exercises->len + 1);
    for (guint i = 0; i < exercises->len; i++) {
        names[i] = ((const Exercise *)g_ptr_array_index(exercises, i))->name;
    }
    return names;
}

GBytes *exercise_solution_file(const Exercise *exercise) {
    if (exercise->reference != NULL) {
        return exercise->reference;
    }

    FOR_EACH_FILE (file, exercise->solution) {
        if (g_str_has_suffix(file.path, ".c") && !c_source_is_stub(file.bytes)) {
            return file.bytes;
        }
    }
    return NULL;
}

bool exercise_gives_file(const Exercise *exercise, const char *name) {
    FOR_EACH_FILE (file, exercise->given) {
        if (g_ascii_strcasecmp(file.path, name) == 0) {
            return true;
        }
    }
    return false;
}

bool exercise_gives_code(const Exercise *exercise) {
    FOR_EACH_FILE (file, exercise->given) {
        if (g_str_has_suffix(file.path, ".c")) {
            return true;
        }
    }
    return false;
}

int exercise_points(const Exercise *exercise) {
    int points = 0;
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        points += exercise->points[criterion];
    }
    return points;
}
