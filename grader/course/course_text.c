#include "course/course_text.h"

#include "base/each.h"
#include "base/json.h"
#include "base/yaml_writer.h"
#include "course/exercise_files.h"
#include "kinds/kind.h"
#include "kinds/maps.h"

static void set_text(json_t *map, const char *key, const char *text) {
    json_object_set_new(map, key, json_string(text));
}

static void set_int(json_t *map, const char *key, int number) {
    json_object_set_new(map, key, json_integer(number));
}

/* Takes the list or the map. */
static void set_unless_empty(json_t *map, const char *key, json_t *value) {
    if (json_array_size(value) + json_object_size(value) > 0) {
        json_object_set(map, key, value);
    }
    json_decref(value);
}

static char *with_heading(const char *heading, json_t *map) {
    g_autofree char *body = yaml_document(map);
    return g_strconcat(heading, body, NULL);
}

/* Only those that differ from `usual`, unless that is NULL. */
static json_t *limits_json(const Limits *limits, const Limits *usual) {
    json_t *map = json_object();
    for (int i = 0; i < LIMIT_COUNT; i++) {
        if (usual == NULL || *limit_at(limits, i) != *limit_at(usual, i)) {
            set_int(map, LIMIT_KEYS[i].name, *limit_at(limits, i));
        }
    }
    return map;
}

static json_t *definition_json(const Exercise *exercise) {
    json_t *entry = json_pack("{s:s}", "name", exercise->name);
    if (!exercise->course->is_all_built_in) {
        set_text(entry, "kind", exercise->kind->name);
        exercise->kind->write_entry(exercise, entry);
    }
    return entry;
}

static json_t *exercise_json(const Exercise *exercise) {
    json_t *entry = definition_json(exercise);
    if (exercise->states_uses) {
        json_t *uses = json_array();
        for (char **name = exercise->uses; *name != NULL; name++) {
            json_array_append_new(uses, json_string(*name));
        }
        json_object_set_new(entry, "uses", uses);
    }
    exercise_write_build(exercise, entry);
    set_unless_empty(entry, "limits", limits_json(&exercise->limits, &exercise->course->limits));

    json_t *points = json_object();
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if (exercise_has_criterion(exercise, criterion) &&
            (criterion < CRITERION_EFFICIENCY || exercise->points[criterion] > 0)) {
            set_int(points, CRITERION_NAMES[criterion], exercise->points[criterion]);
        }
    }
    json_object_set_new(entry, "points", points);
    set_unless_empty(entry, "hints", json_texts(exercise->hints));
    return entry;
}

static gboolean add_price(void *id, void *price, void *map) {
    g_autofree char *text = price_text(*(const Price *)price);
    set_text(map, id, text);
    return FALSE;
}

/* Adds only the rule of each, under the name that scenarios know. Returns the names. */
static json_t *add_unreleased(json_t *entries, const Course *course) {
    json_t *names = json_array();
    g_autoptr(GPtrArray) searches = exercises_on_graphs(course->known);
    FOR_EACH (Exercise, exercise, searches) {
        if (exercise->has_built_in_solution ||
            exercises_find(course->exercises, exercise->name) != NULL) {
            continue;
        }

        json_t *entry = definition_json(exercise);
        json_object_set_new(entry, "points",
                            json_pack("{s:i}", CRITERION_NAMES[exercise->first_criterion], 1));
        json_array_append_new(entries, entry);
        json_array_append_new(names, json_string(exercise->name));
    }
    return names;
}

static json_t *assignments_json(const GPtrArray *released) {
    json_t *list = json_array();
    FOR_EACH (Assignment, assignment, released) {
        json_array_append_new(list, json_pack("{s:s, s:o, s:s*}", "name", assignment->name,
                                              "exercises", json_texts(assignment->parts), "due",
                                              assignment->due_text));
    }
    return list;
}

char *course_yaml_for_students(const Course *course, const GPtrArray *released,
                               const json_t *faults) {
    int hidden = MAX(course->withheld_scenarios, 0);
    FOR_EACH (Scenario, scenario, course->scenarios) {
        hidden += scenario->hidden;
    }

    /* A seed derived from the official one could be searched backwards. */
    json_t *map = json_pack(
        "{s:i, s:s*, s:s, s:i, s:i, s:i, s:s}", "format",
        json_object_size(faults) > 0 ? COURSE_FORMAT : course->format, "timezone", course->timezone,
        "title", course->title, "withheld_scenarios", hidden, "seed", course->seed == 1 ? 2 : 1,
        "generated_cases", course->generated_cases, "scoring", SCORING_NAMES[course->scoring]);

    if (course->reveals_edits) {
        json_object_set_new(map, "reveal_edits", json_true());
    }

    json_t *prices = json_object();
    g_tree_foreach(course->prices, add_price, prices);
    set_unless_empty(map, "rubric", prices);
    json_object_set_new(map, "limits", limits_json(&course->limits, NULL));
    set_unless_empty(map, "assignments", assignments_json(released));
    json_object_set_new(map, "quiz", json_pack("{s:i}", "points", course->quiz_points));

    json_t *entries = json_array();
    FOR_EACH (Exercise, exercise, course->exercises) {
        json_t *entry = exercise_json(exercise);
        json_object_set(entry, "course_faults", json_object_get(faults, exercise->name));
        json_array_append_new(entries, entry);
    }
    json_object_set_new(map, "exercises", entries);
    set_unless_empty(map, "unreleased", add_unreleased(entries, course));

    return with_heading("# For practice. Your instructor grades with the course's own copy, and a "
                        "later handout\n# replaces this one.\n",
                        map);
}

static json_t *question_json(const Question *question, bool states_points) {
    json_t *map = json_pack("{s:s}", "id", question->id);
    if (question->type != ASK_CHOICE) {
        set_text(map, "type", QUESTION_TYPE_NAMES[question->type]);
    }
    if (states_points) {
        set_int(map, "points", question->points);
    }
    if (question->is_void) {
        json_object_set_new(map, "void", json_true());
    }

    set_text(map, "question", question->text);
    if (question->type == ASK_TRACE) {
        set_text(map, "search", question->search->name);
    }
    if (question->within > 0) {
        json_object_set_new(map, "within", json_real(question->within));
    }

    json_t *options = json_object();
    for (int i = 0; i < question->option_count; i++) {
        set_text(options, (char[]){(char)('A' + i), '\0'}, question->options[i]);
    }
    set_unless_empty(map, "options", options);
    return map;
}

char *quiz_yaml_for_students(const Course *course) {
    bool states_points = false;
    int seed = 0;
    FOR_EACH (Question, question, course->questions) {
        states_points |= question->points != 1;
        seed = MAX(seed, question->seed);
    }

    json_t *questions = json_array();
    FOR_EACH (Question, question, course->questions) {
        json_array_append_new(questions, question_json(question, states_points));
    }
    return with_heading(
        "# Answer in answers.yaml, or run: pathgrade quiz\n# That also draws the graph of a "
        "question that names a search.\n",
        json_pack("{s:i, s:i, s:o}", "format", 2, "seed", seed, "questions", questions));
}

static gboolean add_lesson(void *id, void *value, void *map) {
    const Lesson *lesson = value;
    json_object_set_new(map, id,
                        json_pack("{s:s, s:s, s:s}", "headline", lesson->headline, "help",
                                  lesson->help, "lesson", lesson->lesson));
    return FALSE;
}

char *lessons_yaml_for_students(const Course *course) {
    json_t *map = json_object();
    g_tree_foreach(course->lessons, add_lesson, map);
    return yaml_document(map);
}
