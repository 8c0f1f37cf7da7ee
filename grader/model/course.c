#include "model/course.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

static void assignment_free(void *data) {
    Assignment *assignment = data;
    g_ptr_array_unref(assignment->parts);
    g_ptr_array_unref(assignment->by_hand);
    g_free(assignment->due_text);
    g_free(assignment);
}

static int compare_ids(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return strcmp(left, right);
}

Course *course_new(const char *folder) {
    Course *course = g_new0(Course, 1);
    course->folder = g_canonicalize_filename(folder, NULL);
    course->known = exercises_new();

    course->exercises = g_ptr_array_new();
    course->secret_headers = tree_new();
    course->lessons = g_tree_new_full(compare_ids, NULL, NULL, g_free);
    course->prices = g_tree_new_full(compare_ids, NULL, NULL, g_free);
    course->questions = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
    course->assignments = g_ptr_array_new_with_free_func(assignment_free);
    course->by_hand = g_ptr_array_new_with_free_func(g_free);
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
    g_ptr_array_unref(course->assignments);
    g_ptr_array_unref(course->by_hand);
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

Assignment *course_add_assignment(Course *course, const char *name) {
    Assignment *assignment = g_new(Assignment, 1);
    *assignment = (Assignment){.name = g_intern_string(name),
                               .parts = g_ptr_array_new(),
                               .by_hand = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(course->assignments, assignment);
    return assignment;
}

const Assignment *course_find_assignment(const Course *course, const char *name, GError **error) {
    if (course->assignments->len == 0) {
        return fail_input(error, "this course has no assignments. List them in course.yaml");
    }

    g_autofree const char **names = g_new0(const char *, course->assignments->len + 1);
    for (guint i = 0; i < course->assignments->len; i++) {
        names[i] = ((const Assignment *)g_ptr_array_index(course->assignments, i))->name;
    }
    int index = text_choose(name, names, "the course has no assignment", error);
    return index >= 0 ? g_ptr_array_index(course->assignments, index) : NULL;
}

void course_keep_parts(Course *course, const GPtrArray *parts) {
    for (guint i = course->exercises->len; i-- > 0;) {
        if (!texts_hold(parts, ((const Exercise *)g_ptr_array_index(course->exercises, i))->name)) {
            g_ptr_array_remove_index(course->exercises, i);
        }
    }

    if (!texts_hold(parts, QUIZ_NAME)) {
        g_ptr_array_set_size(course->questions, 0);
        course->quiz_points = 0;
    }
}

void course_narrow(Course *course, const Assignment *assignment) {
    g_autofree char *whole_title = course->title;
    course->title = g_strdup_printf("%s, %s", whole_title, assignment->name);
    course->assignment = assignment;

    g_ptr_array_unref(course->by_hand);
    course->by_hand = g_ptr_array_ref(assignment->by_hand);
    course_keep_parts(course, assignment->parts);
}

const Exercise *course_find_exercise(const Course *course, const char *name, GError **error) {
    g_autofree char *stem = g_path_get_basename(name);
    if (g_str_has_suffix(stem, ".c")) {
        stem[strlen(stem) - 2] = '\0';
    }
    return exercises_choose(course->exercises, stem, "the course has no exercise", error);
}

const GPtrArray *course_offered(const Course *course) {
    return course->is_all_built_in ? course->known : course->exercises;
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

int course_hand_points(const Course *course) {
    int points = 0;
    FOR_EACH (HandItem, item, course->by_hand) {
        points += item->points;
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

char *exercise_path(const Exercise *exercise, const char *part, const char *ending) {
    g_autofree char *whole =
        g_strconcat(exercise->course->folder, "/", part, "/", exercise->name, ending, NULL);
    return path_for_display(whole);
}

bool path_may_be_built(const char *path) {
    g_auto(GStrv) is_plain = text_match("^(\\w[\\w +-]{0,60}/){0,6}[^/]+$", path);
    g_auto(GStrv) is_aside =
        text_match("(^|/)(reference([-_ ][^/]*)?|tests?|wrong|build|old|backups?)/", path);
    return is_plain != NULL && is_aside == NULL;
}

/* A pattern takes no file that the course supplies, or that stands for another exercise. */
static bool is_spoken_for(const Exercise *exercise, const char *path) {
    FOR_EACH (Exercise, other, exercise->course->known) {
        if (exercise_gives_file(other, path) ||
            (other != exercise && other->is_listed && g_ascii_strcasecmp(other->file, path) == 0)) {
            return true;
        }
    }
    return false;
}

typedef enum { NOT_TAKEN, TAKEN_LOOSELY, TAKEN } Taking;

static Taking taking_by(const char *pattern, const Exercise *exercise, const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autofree char *wanted = g_ascii_strdown(pattern, -1);
    if (g_str_equal(wanted, lower)) {
        return TAKEN;
    }

    bool is_loose = strchr(wanted, '/') == NULL;
    bool matches = strpbrk(wanted, "*?") != NULL &&
                   g_pattern_match_simple(wanted, is_loose ? path_name(lower) : lower);
    const char *below = lower + (matches && !is_loose ? path_name(wanted) - wanted : 0);
    if (!matches || is_spoken_for(exercise, path) ||
        (strchr(below, '/') != NULL && !path_may_be_built(below))) {
        return NOT_TAKEN;
    }
    return is_loose ? TAKEN_LOOSELY : TAKEN;
}

static Taking taking_of(const Exercise *exercise, const char *path) {
    Taking taking = NOT_TAKEN;
    for (char **pattern = exercise->files; pattern != NULL && *pattern != NULL; pattern++) {
        Taking by_this = taking_by(*pattern, exercise, path);
        taking = MAX(taking, by_this);
    }
    return taking;
}

bool exercise_takes_file(const Exercise *exercise, const char *path) {
    return taking_of(exercise, path) != NOT_TAKEN;
}

bool exercise_takes_loosely(const Exercise *exercise, const char *path) {
    return taking_of(exercise, path) == TAKEN_LOOSELY;
}

static bool any_holds(char **words, const char *signs) {
    for (char **word = words; word != NULL && *word != NULL; word++) {
        if (strpbrk(*word, signs) != NULL) {
            return true;
        }
    }
    return false;
}

bool course_takes_folders(const Course *course) {
    FOR_EACH (Exercise, exercise, course->exercises) {
        g_autofree char *flags =
            exercise->cflags != NULL ? g_strjoinv(" ", exercise->cflags) : NULL;
        if (any_holds(exercise->files, "*?/") || (flags != NULL && strstr(flags, "-I") != NULL)) {
            return true;
        }
    }
    return false;
}
