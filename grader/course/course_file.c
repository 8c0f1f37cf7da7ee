#include "course/course_file.h"

enum { COURSE_FORMAT = 1, MOST_POINTS = 100000, MOST_GENERATED_CASES = 5000 };

static bool read_limits(Limits *limits, const Yaml *map, GError **error) {
    const struct {
        const char *key;
        int *value;
        int preset;
        int least;
        int most;
    } table[] = {
        {"cpu_ms", &limits->cpu_ms, 500, 50, 3600000},
        {"cpu_ms_per_1000_nodes", &limits->cpu_ms_per_1000_nodes, 500, 0, 3600000},
        {"wall_ms", &limits->wall_ms, 1000, 50, 3600000},
        {"exercise_ms", &limits->exercise_ms, 60000, 50, 86400000},
        {"memory_mb", &limits->memory_mb, 256, 4, 65536},
        {"stack_mb", &limits->stack_mb, 64, 1, 1024},
        {"output_bytes", &limits->output_bytes, 2000, 0, 65536},
        {"compile_cpu_ms", &limits->compile_cpu_ms, 10000, 1000, 3600000},
        {"compile_memory_mb", &limits->compile_memory_mb, 512, 128, 65536},
    };
    const char *keys[G_N_ELEMENTS(table) + 1] = {NULL};

    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        keys[i] = table[i].key;
        *table[i].value = table[i].preset;
        if (!yaml_int(yaml_get(map, keys[i]), keys[i], table[i].least, table[i].most,
                      table[i].value, error)) {
            return false;
        }
    }
    return map == NULL || yaml_check_keys(map, "limits", keys, error);
}

static bool read_points(Exercise *exercise, const Yaml *map, GError **error) {
    if (map == NULL || !yaml_check_keys(map, "points", CRITERION_NAMES, error)) {
        return false;
    }

    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        const char *name = CRITERION_NAMES[criterion];
        const Yaml *value = yaml_get(map, name);
        if (value != NULL && !exercise_has_criterion(exercise, (Criterion)criterion)) {
            return yaml_fail(value, error, "%s is not judged for %s", exercise->name, name);
        }
        if (!yaml_int(value, name, 0, MOST_POINTS, &exercise->points[criterion], error)) {
            return false;
        }
    }

    return true;
}

static bool read_line(const Yaml *node, const char *what, char **line, GError **error) {
    const char *text = NULL;
    if (node == NULL || !yaml_prose(node, what, &text, error)) {
        return false;
    }
    *line = g_strstrip(text_safe_line(text));
    return true;
}

static bool read_exercise(Course *course, const Yaml *map, GError **error) {
    static const char *const keys[] = {"name", "points", "hints", NULL};
    const Yaml *name = NULL;
    const Yaml *hints = yaml_get(map, "hints");
    g_autofree const char **names = exercises_names(course->known);
    int index = 0;

    if (!yaml_check_keys(map, "an exercise", keys, error) ||
        (name = yaml_need(map, "name", error)) == NULL ||
        !yaml_choice(name, "an exercise's name", names, &index, error) ||
        !yaml_list(hints, "hints", error)) {
        return false;
    }

    Exercise *exercise = g_ptr_array_index(course->known, index);
    if (g_ptr_array_find(course->exercises, exercise, NULL)) {
        return yaml_fail(name, error, "%s is listed twice", exercise->name);
    }

    g_ptr_array_add(course->exercises, exercise);
    FOR_EACH_YAML (item, hints) {
        char *hint = NULL;
        if (!read_line(item, "a hint", &hint, error)) {
            return false;
        }
        g_ptr_array_add(exercise->hints, hint);
    }
    return read_points(exercise, yaml_need(map, "points", error), error);
}

static bool read_exercises(Course *course, const Yaml *list, GError **error) {
    if (list == NULL || !yaml_list(list, "exercises", error)) {
        return false;
    }

    FOR_EACH_YAML (item, list) {
        if (!read_exercise(course, item, error)) {
            return false;
        }
    }
    return true;
}

static bool read_quiz_settings(Course *course, const Yaml *map, GError **error) {
    static const char *const keys[] = {"points", "reveal", NULL};
    course->reveal_answers = true;
    return map == NULL ||
           (yaml_check_keys(map, "quiz", keys, error) &&
            yaml_int(yaml_get(map, "points"), "points", 0, MOST_POINTS, &course->quiz_points,
                     error) &&
            yaml_flag(yaml_get(map, "reveal"), "reveal", &course->reveal_answers, error));
}

/* Read before the keys are checked: a later format may have keys that this one lacks. */
static bool check_format(const Yaml *node, GError **error) {
    int format = COURSE_FORMAT;
    return yaml_int(node, "format", 1, G_MAXINT, &format, error) &&
           (format == COURSE_FORMAT ||
            yaml_fail(node, error, "this course has format %d, which needs a newer pathgrade",
                      format));
}

bool course_read_settings(Course *course, const Yaml *root, GError **error) {
    static const char *const keys[] = {
        "format", "title", "total",     "seed", "generated_cases", "withheld_scenarios", "scoring",
        "limits", "quiz",  "exercises", NULL};
    static const char *const scorings[] = {"proportional", "all-or-nothing", NULL};
    const char *title = "Untitled course";
    int scoring = 0;

    course->total = -1;
    course->withheld_scenarios = -1;
    course->generated_cases = 64;

    bool read = check_format(yaml_get(root, "format"), error) &&
                yaml_check_keys(root, "the course", keys, error) &&
                yaml_prose(yaml_get(root, "title"), "title", &title, error) &&
                yaml_int(yaml_get(root, "total"), "total", 0, G_MAXINT, &course->total, error) &&
                yaml_int(yaml_get(root, "seed"), "seed", 0, G_MAXINT, &course->seed, error) &&
                yaml_int(yaml_get(root, "generated_cases"), "generated_cases", 0,
                         MOST_GENERATED_CASES, &course->generated_cases, error) &&
                yaml_int(yaml_get(root, "withheld_scenarios"), "withheld_scenarios", 0, G_MAXINT,
                         &course->withheld_scenarios, error) &&
                yaml_choice(yaml_get(root, "scoring"), "scoring", scorings, &scoring, error) &&
                read_limits(&course->limits, yaml_get(root, "limits"), error) &&
                read_quiz_settings(course, yaml_get(root, "quiz"), error) &&
                read_exercises(course, yaml_need(root, "exercises", error), error);

    course->title = text_safe_line(title);
    course->all_or_nothing = scoring == 1;
    return read;
}

static bool read_options(Question *question, const Yaml *map, GError **error) {
    static const char *const letters[] = {"A", "B", "C", "D", "E", "F", "G", "H", NULL};
    if (map == NULL || !yaml_check_keys(map, "options", letters, error)) {
        return false;
    }

    for (int i = 0; i < MAX(map->count, 2); i++) {
        if (!read_line(yaml_need(map, letters[i], error), "an option", &question->options[i],
                       error)) {
            return false;
        }
        question->option_count++;
    }
    return true;
}

bool course_read_quiz(Course *course, const Yaml *root, GError **error) {
    static const char *const quiz_keys[] = {"questions", NULL};
    static const char *const keys[] = {"question", "options", NULL};
    const Yaml *list = NULL;
    if (!yaml_check_keys(root, "the quiz", quiz_keys, error) ||
        (list = yaml_need(root, "questions", error)) == NULL) {
        return false;
    }
    if (list->kind != YAML_LIST || list->count == 0 || list->count > QUIZ_MOST_QUESTIONS) {
        return yaml_fail(list, error, "questions must list 1 to %d questions", QUIZ_MOST_QUESTIONS);
    }

    FOR_EACH_YAML (item, list) {
        Question *question = course_add_question(course);
        if (!yaml_check_keys(item, "a question", keys, error) ||
            !read_line(yaml_need(item, "question", error), "a question", &question->text, error) ||
            !read_options(question, yaml_need(item, "options", error), error)) {
            return false;
        }
    }
    return true;
}
