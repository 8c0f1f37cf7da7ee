#include "course/exercise_entry.h"

#include "base/text.h"
#include "course/exercise_files.h"
#include "kinds/kind.h"
#include "kinds/presets.h"

#include <string.h>

enum { LONGEST_NAME = 40 };

#define C_KEYWORDS                                                                                 \
    "asm|auto|bool|break|case|char|const|continue|default|do|double|else|enum|extern|false|float|" \
    "for|goto|if|inline|int|long|register|restrict|return|short|signed|sizeof|static|struct|"      \
    "switch|true|typedef|typeof|union|unsigned|void|volatile|while"

/* The grader's functions and types, which a search's own function cannot be named as. */
#define OUR_FUNCTIONS                                                                              \
    "(?-i)graph(_(node_count|edge_count|degree|edge|estimate|visit|in_degree|in_edge))?|"          \
    "pathgrade.*|"                                                                                 \
    "Graph|Node|Edge|Path|Queue|Stack|PQueue|NO_NODE|NO_PATH|main|malloc|calloc|realloc|free|"     \
    "exit|abort|printf|search|reverse|check"

/* The columns of grades.csv, and the quiz's file. */
#define OUR_COLUMNS                                                                                \
    "quiz|answers|student|score|max_score|status|id|submitted|late|days_late|graded_score|late_"   \
    "penalty|folder|notes"

bool limits_read(Limits *limits, const Yaml *map, GError **error) {
    const char *names[LIMIT_COUNT + 1] = {NULL};
    for (int i = 0; i < LIMIT_COUNT; i++) {
        const LimitKey *key = &LIMIT_KEYS[i];
        names[i] = key->name;
        if (!yaml_int(yaml_get(map, key->name), key->name, key->least, key->most,
                      limit_at(limits, i), error)) {
            return false;
        }
    }
    return map == NULL || yaml_check_keys(map, "limits", names, error);
}

const char *exercise_name_fault(const char *name, const Kind *kind) {
    g_auto(GStrv) identifier = text_match("^[a-z][a-z0-9_]*$", name);
    g_auto(GStrv) keyword =
        kind->names_its_function ? text_match("^(" C_KEYWORDS ")$", name) : NULL;
    if (identifier == NULL || keyword != NULL || strlen(name) > LONGEST_NAME) {
        return "is no C identifier. Write up to 40 letters, digits and underscores, with a letter "
               "first, and no keyword";
    }

    g_auto(GStrv) ours = text_match(
        kind->names_its_function ? "^(" OUR_COLUMNS "|" OUR_FUNCTIONS ")$" : "^(" OUR_COLUMNS ")$",
        name);
    bool is_taken = ours != NULL || (kind->names_its_function && presets_define(name));
    return is_taken ? "is a name that pathgrade uses itself. Choose another" : NULL;
}

static Exercise *add_own(Course *course, const Yaml *name, const Kind *kind, GError **error) {
    const char *fault = exercise_name_fault(name->text, kind);
    if (fault != NULL) {
        return yaml_fail(name, error, "\"%.60s\" %s", name->text, fault);
    }

    /* It goes before a preset of its name, so that it is the one that is found. */
    guint place = course->known->len;
    g_ptr_array_find(course->known, exercises_find(course->known, name->text), &place);
    Exercise *exercise = exercises_add(course->known, name->text, kind);
    g_ptr_array_insert(course->known, (int)place,
                       g_ptr_array_steal_index(course->known, course->known->len - 1));

    exercise->course = course;
    kind->settle(exercise);
    return exercise;
}

static Exercise *choose_preset(const Course *course, const Yaml *name, GError **error) {
    g_autofree const char **names = exercises_names(course->known);
    g_autofree char *suggestion = text_suggestion(name->text, names);
    Exercise *preset = exercises_find(course->known, name->text);
    if (preset != NULL) {
        return preset;
    }

    return yaml_fail(name, error,
                     "an exercise's name cannot be \"%.60s\". %s For an exercise of your own, "
                     "write %s\"kind: search\", traversal, suite or program",
                     name->text, suggestion,
                     course->is_all_built_in ? "\"format: 2\" at the top, and here " : "");
}

static Exercise *find_or_add(Course *course, const Yaml *map, GError **error) {
    const Yaml *name = yaml_need(map, "name", error);
    const Yaml *kind_node = yaml_get(map, "kind");
    const char *text = NULL;
    int kind = 0;
    g_autofree const char **kinds = kind_names();
    if (name == NULL || !yaml_text(name, "an exercise's name", &text, error) ||
        !yaml_choice(kind_node, "kind", kinds, &kind, error)) {
        return NULL;
    }

    Exercise *known = exercises_find(course->known, text);
    if (known != NULL && g_ptr_array_find(course->exercises, known, NULL)) {
        return yaml_fail(name, error, "%s is listed twice", known->name);
    }
    if (kind_node == NULL) {
        return choose_preset(course, name, error);
    }
    /* A preset is meant only by its own kind and, from format 3 on, its own spelling. */
    bool means_known = known != NULL && known->kind == KINDS[kind] &&
                       (course->format < 3 || g_str_equal(known->name, text));
    return means_known ? known : add_own(course, name, KINDS[kind], error);
}

static bool refuse_criterion(const Exercise *exercise, Criterion criterion, const Yaml *value,
                             GError **error) {
    const Kind *kind = exercise->kind;
    const char *why =
        kind->why_not_judged != NULL ? kind->why_not_judged(exercise, criterion) : NULL;
    return yaml_fail(value, error, "%s is not judged for %s%s", exercise->name,
                     CRITERION_NAMES[criterion], why != NULL ? why : ". Remove these points");
}

static bool read_points(Exercise *exercise, const Yaml *map, GError **error) {
    if (map != NULL && map->kind != YAML_MAP) {
        return yaml_fail(map, error,
                         "points are given for each criterion, as in {%s: 4, memory: 2}",
                         CRITERION_NAMES[exercise->first_criterion]);
    }
    if (map == NULL || !yaml_check_keys(map, "points", CRITERION_NAMES, error)) {
        return false;
    }

    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        const char *name = CRITERION_NAMES[criterion];
        const Yaml *value = yaml_get(map, name);

        if (value != NULL && !exercise_has_criterion(exercise, criterion)) {
            return refuse_criterion(exercise, criterion, value, error);
        }
        if (!yaml_int(value, name, 0, MOST_POINTS, &exercise->points[criterion], error)) {
            return false;
        }
    }
    return true;
}

static bool read_hints(Exercise *exercise, const Yaml *list, GError **error) {
    if (!yaml_list(list, "hints", error)) {
        return false;
    }

    FOR_EACH_YAML (item, list) {
        char *hint = NULL;
        if (!yaml_line(item, "a hint", &hint, error)) {
            return false;
        }
        g_ptr_array_add(exercise->hints, hint);
    }
    return true;
}

static bool check_keys(const Yaml *map, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "name", "points", "hints", "kind", "uses", "limits", "files",
                            "given", "cflags", "forbid", NULL);
    for (const Kind *const *kind = KINDS; *kind != NULL; kind++) {
        if (kind == KINDS || kind[0]->keys != kind[-1]->keys) {
            g_strv_builder_addv(builder, (const char **)(*kind)->keys);
        }
    }

    g_auto(GStrv) keys = g_strv_builder_end(builder);
    return yaml_check_keys(map, "an exercise", (const char *const *)keys, error);
}

static bool refuse_keys_of_other_kinds(const Exercise *exercise, const Yaml *map, GError **error) {
    for (const Kind *const *kind = KINDS; *kind != NULL; kind++) {
        for (const char *const *key = (*kind)->keys; *key != NULL; key++) {
            if (yaml_get(map, *key) != NULL && !g_strv_contains(exercise->kind->keys, *key)) {
                return yaml_fail(yaml_get(map, *key), error,
                                 "%s is a %s, and this is for a %s. Remove \"%s\"", exercise->name,
                                 exercise->kind->name, (*kind)->name, *key);
            }
        }
    }
    return true;
}

static bool read_exercise(Course *course, const Yaml *map, GError **error) {
    Exercise *exercise = check_keys(map, error) ? find_or_add(course, map, error) : NULL;
    if (exercise == NULL) {
        return false;
    }

    g_ptr_array_add(course->exercises, exercise);
    exercise->is_listed = true;
    exercise->limits = course->limits;
    if (!refuse_keys_of_other_kinds(exercise, map, error) ||
        !exercise->kind->read_entry(exercise, map, error)) {
        return false;
    }

    exercise->kind->settle(exercise);
    return exercise_read_build(exercise, map, error) &&
           limits_read(&exercise->limits, yaml_get(map, "limits"), error) &&
           yaml_int(yaml_get(map, "withheld_tests"), "withheld_tests", 0, G_MAXINT,
                    &exercise->withheld_tests, error) &&
           read_hints(exercise, yaml_get(map, "hints"), error) &&
           read_points(exercise, yaml_need(map, "points", error), error);
}

static bool read_uses(const Course *course, Exercise *exercise, const Yaml *list, GError **error) {
    if (list == NULL || !yaml_list(list, "uses", error)) {
        return list == NULL;
    }

    g_autofree const char **names = exercises_names(course->known);
    g_autoptr(GStrvBuilder) uses = g_strv_builder_new();
    FOR_EACH_YAML (item, list) {
        int index = 0;
        if (!yaml_choice(item, "an exercise that it uses", names, &index, error)) {
            return false;
        }
        g_strv_builder_add(uses, names[index]);
    }

    g_strfreev(exercise->uses);
    exercise->uses = g_strv_builder_end(uses);
    exercise->states_uses = true;
    return true;
}

/* Only uses that are written out count: by default, the building blocks may all use each other. */
static bool leads_to(const Exercise *from, const Exercise *to, GPtrArray *seen) {
    if (!from->states_uses || g_ptr_array_find(seen, from, NULL)) {
        return false;
    }

    g_ptr_array_add(seen, (Exercise *)from);
    for (char **name = from->uses; *name != NULL; name++) {
        const Exercise *used = exercises_find(from->course->known, *name);
        if (used == to || leads_to(used, to, seen)) {
            return true;
        }
    }
    return false;
}

static bool read_all_uses(const Course *course, const Yaml *list, GError **error) {

    guint index = 0;
    FOR_EACH_YAML (map, list) {
        Exercise *exercise = g_ptr_array_index(course->exercises, index++);
        const Yaml *uses = yaml_get(map, "uses");
        if (!read_uses(course, exercise, uses, error)) {
            return false;
        }

        g_autoptr(GPtrArray) seen = g_ptr_array_new();
        if (leads_to(exercise, exercise, seen)) {
            return yaml_fail(uses, error,
                             "these uses lead round in a circle, back to %s. Remove one of them",
                             exercise->name);
        }
    }
    return true;
}

bool course_read_exercises(Course *course, const Yaml *list, GError **error) {
    if (list == NULL || !yaml_list(list, "exercises", error)) {
        return false;
    }
    if (list->count > MOST_EXERCISES) {
        return yaml_fail(list, error, "a course may have %d exercises at most", MOST_EXERCISES);
    }

    FOR_EACH (Exercise, preset, course->known) {
        preset->limits = course->limits;
    }
    FOR_EACH_YAML (item, list) {
        if (!read_exercise(course, item, error)) {
            return false;
        }
    }
    return read_all_uses(course, list, error);
}
