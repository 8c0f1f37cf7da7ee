#include "model/course.h"

#include "base/each.h"
#include "base/text.h"

#include <string.h>

static void exercise_free(void *data) {
    Exercise *exercise = data;
    g_ptr_array_unref(exercise->hints);
    g_ptr_array_unref(exercise->test_names);
    g_bytes_unref(exercise->suite);
    g_free(exercise);
}

static void question_free(void *data) {
    Question *question = data;
    for (int i = 0; i < QUIZ_MOST_OPTIONS; i++) {
        g_free(question->options[i]);
    }
    g_free(question->text);
    g_free(question->reason);
    g_free(question);
}

GHashTable *file_table_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

Course *course_new(const char *folder) {
    Course *course = g_new0(Course, 1);
    course->folder = g_canonicalize_filename(folder, NULL);
    course->exercises = g_ptr_array_new_with_free_func(exercise_free);
    course->questions = g_ptr_array_new_with_free_func(question_free);
    course->headers = file_table_new();
    course->test_headers = file_table_new();
    course->scenarios = scenarios_new();
    course->unread = g_ptr_array_new_with_free_func(g_free);
    return course;
}

void course_free(Course *course) {
    g_free(course->folder);
    g_free(course->title);
    g_ptr_array_unref(course->exercises);
    g_ptr_array_unref(course->questions);
    g_hash_table_unref(course->headers);
    g_hash_table_unref(course->test_headers);
    g_ptr_array_unref(course->scenarios);
    g_ptr_array_unref(course->unread);
    g_free(course);
}

Exercise *course_add_exercise(Course *course, ExerciseId id) {
    Exercise *exercise = g_new0(Exercise, 1);
    exercise->id = id;
    exercise->hints = g_ptr_array_new_with_free_func(g_free);
    exercise->test_names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(course->exercises, exercise);
    return exercise;
}

Question *course_add_question(Course *course) {
    Question *question = g_new0(Question, 1);
    g_ptr_array_add(course->questions, question);
    return question;
}

const Exercise *course_find_exercise(const Course *course, const char *name, GError **error) {
    g_autofree char *stem = g_path_get_basename(name);
    if (g_str_has_suffix(stem, ".c")) {
        stem[strlen(stem) - 2] = '\0';
    }
    const char *names[EXERCISE_COUNT + 1] = {NULL};
    int count = 0;
    FOR_EACH (Exercise, exercise, course->exercises) {
        names[count++] = EXERCISE_NAMES[exercise->id];
        if (text_same_name(stem, EXERCISE_NAMES[exercise->id])) {
            return exercise;
        }
    }
    g_autofree char *suggestion = text_suggestion(stem, names);
    error_set(error, ERROR_INPUT, "the course has no exercise \"%s\". %s", name, suggestion);
    return NULL;
}

bool course_holds_secrets(const Course *course) {
    bool holds = course->has_reference;
    FOR_EACH (Scenario, scenario, course->scenarios) {
        holds |= scenario->hidden;
    }
    return holds;
}

int exercise_points(const Exercise *exercise) {
    int points = 0;
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        points += exercise->points[criterion];
    }
    return points;
}
