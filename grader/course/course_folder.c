#include "course/course_folder.h"

#include "base/each.h"
#include "base/file.h"
#include "course/course_code.h"
#include "course/course_file.h"
#include "course/families.h"
#include "course/quiz_file.h"
#include "course/scenario_file.h"
#include "kinds/maps.h"
#include "kinds/presets.h"

enum { MOST_SOURCE_BYTES = 1 << 20, MOST_FOLDER_DEPTH = 8 };

/* FOLDER/PART/STEM.yaml, or .yml where only that exists. */
static char *yaml_path(const char *folder, const char *part, const char *stem) {
    g_autofree char *usual = g_strdup_printf("%s/%s/%s.yaml", folder, part, stem);
    g_autofree char *other = g_strdup_printf("%s/%s/%s.yml", folder, part, stem);
    bool use_other =
        !g_file_test(usual, G_FILE_TEST_EXISTS) && g_file_test(other, G_FILE_TEST_EXISTS);
    return path_for_display(use_other ? other : usual);
}

static bool is_course(const char *folder) {
    g_autofree char *path = yaml_path(folder, "exercises", "course");
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static char *nearest_course(void) {
    char *folder = g_get_current_dir();
    while (!is_course(folder)) {
        g_autofree char *child = folder;
        if (g_str_equal(child, "/")) {
            return NULL;
        }
        folder = g_path_get_dirname(child);
    }
    return folder;
}

/* The program is PREFIX/bin/pathgrade, or build/pathgrade in a checkout. */
char *course_installed(void) {
    static const char *const places[] = {"../share/pathgrade/staff", "../share/pathgrade/students",
                                         "..", "../.."};
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = program != NULL ? g_path_get_dirname(program) : NULL;

    for (size_t i = 0; folder != NULL && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *place = g_canonicalize_filename(places[i], folder);
        if (is_course(place)) {
            return g_steal_pointer(&place);
        }
    }
    return NULL;
}

static bool load_yaml(Course *course, const char *part, const char *stem,
                      bool (*read)(Course *, const Yaml *, GError **), GError **error) {
    g_autofree char *path = yaml_path(course->folder, part, stem);
    g_autoptr(YamlFile) file = yaml_load(path, error);
    return file != NULL && read(course, file->root, error);
}

/* A handout defines the searches of later assignments, since a scenario may name them. */
static bool drop_unreleased(Course *course, const Yaml *list, GError **error) {
    FOR_EACH_YAML (name, list) {
        g_ptr_array_remove(course->exercises, exercises_find(course->known, name->text));
    }
    return list == NULL || yaml_list(list, "unreleased", error);
}

static bool read_settings_and_code(Course *course, const Yaml *root, GError **error) {
    return course_read_settings(course, root, error) &&
           course_load_code(course, yaml_get(root, "exercises"), error) &&
           drop_unreleased(course, yaml_get(root, "unreleased"), error);
}

static bool load_lessons(Course *course, GError **error) {
    g_autofree char *path = yaml_path(course->folder, "exercises", "lessons");
    return course->is_all_built_in || !g_file_test(path, G_FILE_TEST_EXISTS) ||
           load_yaml(course, "exercises", "lessons", course_read_lessons, error);
}

static bool load_scenarios(Course *course, const char *folder, int depth, GError **error) {
    g_autoptr(GPtrArray) names = folder_list(folder, error);
    if (names == NULL) {
        return false;
    }
    if (depth > MOST_FOLDER_DEPTH) {
        return fail_input(error, "%s: folders are nested more than %d deep", folder,
                          MOST_FOLDER_DEPTH);
    }

    FOR_EACH (char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *lower = g_ascii_strdown(name, -1);
        if (g_str_has_suffix(lower, ".yaml") || g_str_has_suffix(lower, ".yml")) {
            Scenario *scenario = scenario_load(path, course->known, error);
            if (scenario == NULL) {
                return false;
            }
            g_ptr_array_add(course->scenarios, scenario);
        } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (!load_scenarios(course, path, depth + 1, error)) {
                return false;
            }
        } else if (!g_regex_match_simple("^\\.|^readme|\\.(map|scen|md)$|~$", lower, G_REGEX_RAW,
                                         0)) {
            g_ptr_array_add(course->unread, path_for_display(path));
        }
    }

    return true;
}

static bool check_scenarios(const Course *course, const char *folder, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    FOR_EACH (Scenario, scenario, course->scenarios) {
        const Problem *first = g_ptr_array_index(scenario->problems, 0);
        bool is_run = !first->graph->has_negative_cost;
        FOR_EACH (Exercise, exercise, course->known) {
            is_run |= exercise->rule.negative_costs;
        }
        if (!is_run) {
            return fail_input(error,
                              "%s:1: a cost cannot be negative, unless a search of the course has "
                              "\"negative_costs: true\"",
                              scenario->file);
        }

        const Scenario *earlier = g_hash_table_lookup(seen, scenario->name);
        if (earlier != NULL) {
            return fail_input(error, "%s:1: the name \"%s\" is also that of %s", earlier->file,
                              scenario->name,
                              scenario->file != NULL ? scenario->file : "a generated family");
        }
        g_hash_table_insert(seen, scenario->name, scenario);
    }

    g_autoptr(GPtrArray) searches = exercises_on_graphs(course->exercises);
    FOR_EACH (Exercise, exercise, searches) {
        if (!scenarios_run(course->scenarios, exercise)) {
            return fail_input(error, "%s: no scenario runs %s%s", folder, exercise->name,
                              exercise->largest > 0 ? ". Add a small one, or raise its \"largest\""
                                                    : "");
        }
    }
    return true;
}

static bool load_key(Course *course, const char *path, GError **error) {
    g_autoptr(GBytes) source = file_read(path, MOST_SOURCE_BYTES, LINKS_FOLLOWED, error);
    return source != NULL && course_read_key(course, path, source, error);
}

static bool load_quiz(Course *course, GError **error) {
    g_autofree char *quiz = yaml_path(course->folder, "exercises", "quiz");
    g_autofree char *key = yaml_path(course->folder, "reference", "answers");
    g_autofree char *reasons = yaml_path(course->folder, "reference", "reasons");
    if (course->quiz_points == 0 && !g_file_test(quiz, G_FILE_TEST_EXISTS)) {
        return true;
    }

    course->has_key = g_file_test(key, G_FILE_TEST_EXISTS);
    return load_yaml(course, "exercises", "quiz", course_read_quiz, error) &&
           (!course->has_key || load_key(course, key, error)) &&
           (!g_file_test(reasons, G_FILE_TEST_EXISTS) ||
            load_yaml(course, "reference", "reasons", course_read_reasons, error));
}

/* A file that a scenario points at is read, whatever its name. */
static void forget_attachments(Course *course, const Scenario *scenario) {
    FOR_EACH (char, file, scenario->attachments) {
        g_autofree char *whole = g_canonicalize_filename(file, NULL);
        g_autofree char *shown = path_for_display(whole);
        guint index = 0;
        if (g_ptr_array_find_with_equal_func(course->unread, shown, g_str_equal, &index)) {
            g_ptr_array_remove_index(course->unread, index);
        }
    }
}

static Course *course_load(const char *folder, GError **error) {
    g_autoptr(Course) course = course_with_presets(folder);
    g_autofree char *scenarios = g_build_filename(course->folder, "scenarios", NULL);
    g_autofree char *reference = g_build_filename(course->folder, "reference", NULL);
    bool has_scenarios = g_file_test(scenarios, G_FILE_TEST_EXISTS);
    course->has_reference = g_file_test(reference, G_FILE_TEST_IS_DIR);
    if (!load_yaml(course, "exercises", "course", read_settings_and_code, error) ||
        !load_lessons(course, error) || !load_quiz(course, error) ||
        (has_scenarios && !load_scenarios(course, scenarios, 0, error))) {
        return NULL;
    }

    FOR_EACH (Scenario, scenario, course->scenarios) {
        forget_attachments(course, scenario);
    }

    bool with_negative_costs = false;
    FOR_EACH (Exercise, exercise, course->known) {
        with_negative_costs |= exercise->rule.negative_costs;
    }
    families_generate(course->scenarios, course->seed, course->generated_cases,
                      with_negative_costs);
    return check_scenarios(course, scenarios, error) ? g_steal_pointer(&course) : NULL;
}

static char *find_course(const char *chosen, GError **error) {
    if (chosen != NULL && !is_course(chosen)) {
        return fail_input(error, "%s is not a course: it has no exercises/course.yaml", chosen);
    }

    char *folder = chosen != NULL ? g_strdup(chosen) : nearest_course();
    if (folder == NULL && (folder = course_installed()) == NULL) {
        return fail_input(error, "no course was found here or above. Name one with --course");
    }
    return folder;
}

Course *course_open(const char *chosen, GError **error) {
    g_autofree char *folder = find_course(chosen, error);
    return folder != NULL ? course_load(folder, error) : NULL;
}

char *course_settings_path(const char *chosen, GError **error) {
    g_autofree char *nearest = chosen == NULL ? nearest_course() : NULL;
    g_autofree char *folder = find_course(chosen != NULL ? chosen : nearest, error);
    if (folder != NULL && chosen == NULL && nearest == NULL) {
        return fail_input(
            error, "this is no course. Name one with --course, or make one: pathgrade init DIR");
    }
    return folder != NULL ? yaml_path(folder, "exercises", "course") : NULL;
}
