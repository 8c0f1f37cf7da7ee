#include "course/course_file.h"
#include "base/moment.h"
#include "base/text.h"
#include "course/exercise_entry.h"
#include "course/term_entry.h"
#include "course/upgrade.h"

#include <string.h>

enum { MOST_GENERATED_CASES = 5000 };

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
static bool read_format(Course *course, const Yaml *node, GError **error) {
    course->format = 1;
    return yaml_int(node, "format", 1, G_MAXINT, &course->format, error) &&
           (course->format <= COURSE_FORMAT ||
            yaml_fail(node, error, "this course has format %d, which needs a newer pathgrade",
                      course->format));
}

static bool read_price(const Yaml *node, Price *price, GError **error) {
    const char *text = NULL;
    if (!yaml_text(node, "a price", &text, error)) {
        return false;
    }

    g_auto(GStrv) parts = text_match("^(\\d{1,6})(?:(?:\\.0*)?|(\\.\\d+)?\\s*(%))$", text);
    if (parts == NULL) {
        return yaml_fail(node, error,
                         "a price is whole points, as in 2, or a share of the exercise, as in "
                         "50%%. It has no sign. This is \"%.40s\"",
                         text);
    }

    *price = (Price){g_ascii_strtod(text, NULL), strchr(text, '%') != NULL, node->line};
    return !price->is_percentage || price->amount <= 100 ||
           yaml_fail(node, error, "a price cannot be more than 100%%");
}

static bool read_rubric(Course *course, const Yaml *map, GError **error) {
    if (map == NULL || yaml_is_blank(map)) {
        return true;
    }
    if (course->scoring != SCORING_RUBRIC) {
        return yaml_fail(map, error, "prices need \"scoring: rubric\"");
    }
    if (map->kind != YAML_MAP) {
        return yaml_fail(map, error, "rubric must hold lines such as \"memory-leak: 1\"");
    }

    FOR_EACH_YAML (key, map) {
        g_autofree char *id = g_strdelimit(g_ascii_strdown(key->text, -1), "_ ", '-');
        if (g_tree_lookup(course->prices, id) != NULL) {
            return yaml_fail(key, error, "\"%.60s\" is given twice", key->text);
        }

        Price *price = g_new0(Price, 1);
        g_tree_insert(course->prices, (char *)g_intern_string(id), price);
        if (!read_price(key->value, price, error)) {
            return false;
        }
    }
    return true;
}

static bool read_scoring(Course *course, const Yaml *root, GError **error) {
    int scoring = (int)course->scoring;
    bool read = yaml_choice(yaml_get(root, "scoring"), "scoring", SCORING_NAMES, &scoring, error);
    course->scoring = (Scoring)scoring;
    return read && read_rubric(course, yaml_get(root, "rubric"), error);
}

/* It holds for every time that is read from here on. */
static bool read_timezone(Course *course, const Yaml *node, GError **error) {
    if (node == NULL) {
        return true;
    }

    course->timezone = g_intern_string(node->text);
    return (g_ascii_isalpha(node->text[0]) && moment_set_zone(node->text)) ||
           yaml_fail(node, error,
                     "\"%.60s\" is no time zone that this machine knows. Spell it as in "
                     "America/Los_Angeles",
                     node->text);
}

bool course_read_settings(Course *course, const Yaml *root, GError **error) {
    static const char *const keys[] = {
        "format",  "title",  "total",      "seed",         "generated_cases", "withheld_scenarios",
        "scoring", "rubric", "limits",     "quiz",         "exercises",       "assignments",
        "by_hand", "late",   "unreleased", "reveal_edits", "timezone",        NULL};

    const char *title = "Untitled course";

    course->limits = limits_usual();
    course->total = -1;
    course->withheld_scenarios = -1;
    course->generated_cases = 64;
    course->scoring = SCORING_RUBRIC;

    bool read =
        read_format(course, yaml_get(root, "format"), error) &&
        yaml_check_keys(root, "the course", keys, error) &&
        (course->format > 1 || course_upgrade_format_1(course, root, error)) &&
        yaml_prose(yaml_get(root, "title"), "title", &title, error) &&
        yaml_int(yaml_get(root, "total"), "total", 0, G_MAXINT, &course->total, error) &&
        yaml_int(yaml_get(root, "seed"), "seed", 0, G_MAXINT, &course->seed, error) &&
        yaml_int(yaml_get(root, "generated_cases"), "generated_cases", 0, MOST_GENERATED_CASES,
                 &course->generated_cases, error) &&
        yaml_int(yaml_get(root, "withheld_scenarios"), "withheld_scenarios", 0, G_MAXINT,
                 &course->withheld_scenarios, error) &&
        yaml_flag(yaml_get(root, "reveal_edits"), "reveal_edits", &course->reveals_edits, error) &&
        read_timezone(course, yaml_get(root, "timezone"), error) &&
        read_scoring(course, root, error) &&
        limits_read(&course->limits, yaml_get(root, "limits"), error) &&
        read_quiz_settings(course, yaml_get(root, "quiz"), error) &&
        course_read_exercises(course, yaml_need(root, "exercises", error), error) &&
        course_read_term(course, root, error);

    course->title = text_safe_line(title);

    return read;
}

static bool read_lesson_part(const Yaml *map, const char *key, const char **part, GError **error) {
    g_autofree char *line = NULL;
    bool read = yaml_line(yaml_need(map, key, error), key, &line, error);
    *part = g_intern_string(line);
    return read;
}

bool course_read_lessons(Course *course, const Yaml *root, GError **error) {
    static const char *const keys[] = {"headline", "help", "lesson", NULL};
    if (root->kind != YAML_MAP && !yaml_is_blank(root)) {
        return yaml_fail(
            root, error,
            "write each lesson as \"its-id: {headline: ..., help: ..., lesson: ...}\"");
    }

    FOR_EACH_YAML (id, root) {
        if (strlen(id->text) > 60 ||
            id->text[strspn(id->text, G_CSET_a_2_z G_CSET_DIGITS "-")] != '\0') {
            return yaml_fail(
                id, error,
                "\"%.60s\" is no id. Write small letters, digits and hyphens, as in rule_out",
                id->text);
        }

        Lesson *lesson = g_new0(Lesson, 1);
        g_tree_insert(course->lessons, (char *)g_intern_string(id->text), lesson);
        if (!yaml_check_keys(id->value, "a lesson", keys, error) ||
            !read_lesson_part(id->value, "headline", &lesson->headline, error) ||
            !read_lesson_part(id->value, "help", &lesson->help, error) ||
            !read_lesson_part(id->value, "lesson", &lesson->lesson, error)) {
            return false;
        }
    }
    return true;
}
