#include "course/upgrade.h"

#include "base/yaml_values.h"

static bool refuse(const Yaml *node, const char *key, GError **error) {
    return node == NULL || yaml_fail(node, error,
                                     "\"%s\" needs \"format: 2\" at the top of the file. Add "
                                     "\"scoring: proportional\" too, to keep your marks",
                                     key);
}

static bool check_entry(const Yaml *entry, GError **error) {
    static const char *const later_keys[] = {"kind",      "order",   "cost",
                                             "recursion", "largest", "uses",
                                             "limits",    "weights", "withheld_tests"};
    for (size_t i = 0; i < G_N_ELEMENTS(later_keys); i++) {
        if (!refuse(yaml_get(entry, later_keys[i]), later_keys[i], error)) {
            return false;
        }
    }
    return refuse(yaml_get(yaml_get(entry, "points"), "efficiency"), "efficiency", error);
}

bool course_upgrade_format_1(Course *course, const Yaml *root, GError **error) {
    static const char *const later_keys[] = {"rubric", "assignments", "by_hand", "late"};
    course->is_all_built_in = true;
    course->scoring = SCORING_PROPORTIONAL;

    for (size_t i = 0; i < G_N_ELEMENTS(later_keys); i++) {
        const Yaml *value = yaml_get(root, later_keys[i]);
        if (value != NULL && !yaml_is_blank(value)) {
            return refuse(value, later_keys[i], error);
        }
    }
    FOR_EACH_YAML (entry, yaml_get(root, "exercises")) {
        if (!check_entry(entry, error)) {
            return false;
        }
    }
    return true;
}
