#include "model/course.h"

#include "model/presets.h"

static void question_free(void *data) {
    Question *question = data;
    for (int i = 0; i < QUIZ_MOST_OPTIONS; i++) {
        g_free(question->options[i]);
    }
    g_free(question->text);
    g_free(question->reason);
    g_free(question);
}

static int compare_ids(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return strcmp(left, right);
}

Course *course_new(const char *folder) {
    Course *course = g_new0(Course, 1);
    course->folder = g_canonicalize_filename(folder, NULL);
    course->known = presets_new();
    FOR_EACH (Exercise, preset, course->known) {
        preset->course = course;
    }

    course->exercises = g_ptr_array_new();
    course->secret_headers = tree_new();
    course->lessons = g_tree_new_full(compare_ids, NULL, NULL, g_free);
    course->prices = g_tree_new_full(compare_ids, NULL, NULL, g_free);
    course->questions = g_ptr_array_new_with_free_func(question_free);
    course->headers = tree_new();
    course->test_headers = tree_new();
    course->scenarios = scenarios_new();
    course->unread = texts_new();
    return course;
}

void course_free(Course *course) {
    g_free(course->folder);
    g_free(course->title);
    g_ptr_array_unref(course->exercises);
    g_ptr_array_unref(course->known);
    g_ptr_array_unref(course->questions);
    g_tree_unref(course->headers);
    g_tree_unref(course->test_headers);
    g_tree_unref(course->secret_headers);
    g_tree_unref(course->lessons);
    g_tree_unref(course->prices);
    g_ptr_array_unref(course->scenarios);
    g_ptr_array_unref(course->unread);
    g_free(course);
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
    return exercises_choose(course->exercises, stem, "the course has no exercise", error);
}

GPtrArray *course_searches(const Course *course) {
    return exercises_on_graphs(course->format == 1 ? course->known : course->exercises);
}

const Exercise *course_main_search(const Course *course) {
    g_autoptr(GPtrArray) searches = course_searches(course);
    const Exercise *chosen = NULL;
    FOR_EACH (Exercise, search, searches) {
        if (chosen == NULL || rule_uses_estimates(&search->rule) ||
            !rule_uses_estimates(&chosen->rule)) {
            chosen = search;
        }
    }
    return chosen;
}

bool course_holds_secrets(const Course *course) {
    bool holds = course->has_reference;
    FOR_EACH (Scenario, scenario, course->scenarios) {
        holds |= scenario->hidden;
    }
    return holds;
}

int course_longest_name(const Course *course) {
    size_t longest = 0;
    FOR_EACH (Exercise, exercise, course->exercises) {
        longest = MAX(longest, strlen(exercise->name));
    }
    return (int)longest;
}

int course_points(const Course *course) {
    int points = course->quiz_points;
    FOR_EACH (Exercise, exercise, course->exercises) {
        points += exercise_points(exercise);
    }
    return points;
}

Limits course_widest_limits(const Course *course) {
    Limits widest = course->limits;
    FOR_EACH (Exercise, exercise, course->exercises) {
        for (int i = 0; i < LIMIT_COUNT; i++) {
            *limit_at(&widest, i) = MAX(*limit_at(&widest, i), *limit_at(&exercise->limits, i));
        }
    }
    return widest;
}
