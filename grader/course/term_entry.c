#include "course/term_entry.h"

#include "base/each.h"
#include "base/moment.h"
#include "base/text.h"
#include "base/yaml_values.h"

#include <string.h>

enum {
    MOST_ASSIGNMENTS = 200,
    MOST_HAND_ITEMS = 50,
    MOST_GRACE_DAYS = 365,
    MOST_SLACK_MINUTES = 24 * 60
};

/* It becomes a column's title, beside ours. */
static bool check_title(const Yaml *node, GError **error) {
    g_auto(GStrv) is_sound = text_match("^(?!(student|comment|total|adjust|score|status|id|late|"
                                        "folder|notes|quiz)$)[a-z0-9][\\w .-]{0,39}$",
                                        node->text);
    return is_sound != NULL ||
           yaml_fail(node, error,
                     "\"%.60s\" cannot be a column's title. Use up to 40 letters, digits, spaces "
                     "and hyphens, and no title that grades.csv has",
                     node->text);
}

static bool read_hand_items(const Course *course, const Yaml *map, GPtrArray *items,
                            GError **error) {
    if (map != NULL && (map->kind != YAML_MAP || map->count > MOST_HAND_ITEMS)) {
        return yaml_fail(map, error, "by_hand holds up to %d entries such as \"style: 5\"",
                         MOST_HAND_ITEMS);
    }

    FOR_EACH_YAML (key, map) {
        if (yaml_get(map, key->text) != key->value ||
            exercises_find(course->exercises, key->text) != NULL) {
            return yaml_fail(key, error, "\"%.60s\" is already an item or an exercise", key->text);
        }

        HandItem *item = g_new0(HandItem, 1);
        item->name = g_intern_string(key->text);
        g_ptr_array_add(items, item);
        if (!check_title(key, error) ||
            !yaml_int(key->value, "its points", 1, MOST_POINTS, &item->points, error)) {
            return false;
        }
    }
    return true;
}

static bool read_parts(const Course *course, Assignment *assignment, const Yaml *list,
                       GError **error) {
    if (list == NULL || !yaml_list(list, "exercises", error)) {
        return false;
    }

    FOR_EACH_YAML (item, list) {
        const Exercise *exercise = exercises_find(course->exercises, item->text);
        bool is_quiz = text_same_name(item->text, QUIZ_NAME) && course->quiz_points > 0;
        if (exercise == NULL && !is_quiz) {
            g_autofree const char **names = exercises_names(course->exercises);
            g_autofree char *suggestion = text_suggestion(item->text, names);
            return yaml_fail(item, error, "the course gives no points to \"%.60s\". %s", item->text,
                             suggestion);
        }
        array_add_once(assignment->parts,
                       (char *)g_intern_string(is_quiz ? QUIZ_NAME : exercise->name));
    }
    return list->count > 0 ||
           yaml_fail(list, error, "an assignment needs an exercise, or the quiz");
}

static bool read_due(Assignment *assignment, const Yaml *node, GError **error) {
    if (node == NULL) {
        return true;
    }

    assignment->due_text = text_safe_line(node->text);
    assignment->due_has_zone = moment_names_zone(node->text, NULL);
    return moment_parse(node->text, &assignment->due) ||
           yaml_fail(node, error,
                     "due is a date with the year first, such as 2026-10-05 23:59; not \"%.60s\"",
                     node->text);
}

static bool read_assignment(Course *course, const Yaml *map, GError **error) {
    static const char *const keys[] = {"name", "exercises", "due", "by_hand", NULL};
    const Yaml *name = NULL;
    if (!yaml_check_keys(map, "an assignment", keys, error) ||
        (name = yaml_need(map, "name", error)) == NULL ||
        !(text_same_name(name->text, QUIZ_NAME) || check_title(name, error))) {
        return false;
    }

    FOR_EACH (Assignment, other, course->assignments) {
        if (text_same_name(other->name, name->text)) {
            return yaml_fail(name, error, "%s is listed twice", name->text);
        }
    }

    Assignment *assignment = course_add_assignment(course, name->text);
    return read_parts(course, assignment, yaml_need(map, "exercises", error), error) &&
           read_due(assignment, yaml_get(map, "due"), error) &&
           read_hand_items(course, yaml_get(map, "by_hand"), assignment->by_hand, error);
}

static bool read_amount(const Yaml *node, Price *amount, GError **error) {
    if (node == NULL) {
        return true;
    }

    g_auto(GStrv) parts = text_match("^\\d{1,6}(?:\\.\\d+)?\\s*(%?)$", node->text);
    *amount =
        (Price){g_ascii_strtod(node->text, NULL), strchr(node->text, '%') != NULL, node->line};
    return (parts != NULL && !(amount->is_percentage && amount->amount > 100)) ||
           yaml_fail(
               node, error,
               "write points, as in 2.5, or a share of the maximum, as in 10%%; not \"%.40s\"",
               node->text);
}

static bool read_late_policy(LatePolicy *late, const Yaml *map, GError **error) {
    static const char *const keys[] = {"penalty", "per",        "slack_minutes",
                                       "floor",   "grace_days", NULL};
    static const char *const units[] = {"day", "hour", NULL};
    int unit = 0;

    bool read = map == NULL || (yaml_check_keys(map, "late", keys, error) &&
                                read_amount(yaml_get(map, "penalty"), &late->penalty, error) &&
                                read_amount(yaml_get(map, "floor"), &late->floor, error) &&
                                yaml_choice(yaml_get(map, "per"), "per", units, &unit, error) &&
                                yaml_int(yaml_get(map, "slack_minutes"), "slack_minutes", 0,
                                         MOST_SLACK_MINUTES, &late->slack_minutes, error) &&
                                yaml_int(yaml_get(map, "grace_days"), "grace_days", 0,
                                         MOST_GRACE_DAYS, &late->grace_days, error));
    late->by_the_hour = unit == 1;
    return read;
}

bool course_read_term(Course *course, const Yaml *root, GError **error) {
    const Yaml *list = yaml_get(root, "assignments");
    const Yaml *by_hand = yaml_get(root, "by_hand");
    const Yaml *late = yaml_get(root, "late");

    if (list != NULL && by_hand != NULL) {
        return yaml_fail(by_hand, error,
                         "in a course with assignments, by_hand goes under each of them");
    }
    if (list != NULL && !yaml_list(list, "assignments", error)) {
        return false;
    }
    if (list != NULL && list->count > MOST_ASSIGNMENTS) {
        return yaml_fail(list, error, "a course may have %d assignments at most", MOST_ASSIGNMENTS);
    }

    FOR_EACH_YAML (item, list) {
        if (!read_assignment(course, item, error)) {
            return false;
        }
    }
    return read_hand_items(course, by_hand, course->by_hand, error) &&
           read_late_policy(&course->late, late, error);
}
