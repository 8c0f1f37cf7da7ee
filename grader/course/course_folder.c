#include "course/course_folder.h"

#include "base/c_source.h"
#include "base/file.h"
#include "course/answers_file.h"
#include "course/course_file.h"
#include "scenario/families.h"
#include "scenario/scenario_file.h"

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

static bool load_headers(GTree *headers, const char *folder, GError **error) {
    g_autoptr(GPtrArray) names = folder_list(folder, error);
    FOR_EACH (char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".h") && !tree_add_copy(headers, name, path, error)) {
            return false;
        }
    }
    return names != NULL;
}

static bool load_suite(Course *course, Exercise *exercise, GError **error) {
    g_autofree char *folder = g_build_filename(course->folder, "exercises", "tests", NULL);
    g_autofree char *path = g_strdup_printf("%s/%s_test.c", folder, exercise->name);
    exercise->suite = file_read(path, MOST_SOURCE_BYTES, LINKS_FOLLOWED, error);
    if (exercise->suite == NULL || (g_tree_nnodes(course->test_headers) == 0 &&
                                    !load_headers(course->test_headers, folder, error))) {
        return false;
    }

    c_source_list_tests(exercise->suite, exercise->test_names);
    return exercise->test_names->len > 0 ||
           fail_input(error, "%s:1: the suite lists no cmocka_unit_test(...)", path);
}

static bool load_code(Course *course, GError **error) {
    g_autofree char *include = g_build_filename(course->folder, "exercises", "include", NULL);
    FOR_EACH (Exercise, exercise, course->exercises) {
        if (!exercise_runs_on_graphs(exercise) && !load_suite(course, exercise, error)) {
            return false;
        }
    }
    return load_headers(course->headers, include, error);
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
        const Scenario *earlier = g_hash_table_lookup(seen, scenario->name);
        if (earlier != NULL) {
            return fail_input(error, "%s:1: the name \"%s\" is also that of %s", earlier->file,
                              scenario->name,
                              scenario->file != NULL ? scenario->file : "a generated family");
        }
        g_hash_table_insert(seen, scenario->name, scenario);
    }

    FOR_EACH (Exercise, exercise, course->exercises) {
        if (exercise_runs_on_graphs(exercise) && !scenarios_run(course->scenarios, exercise)) {
            return fail_input(error, "%s: no scenario runs %s", folder, exercise->name);
        }
    }
    return true;
}

static bool load_key(Course *course, const char *path, GError **error) {
    g_autoptr(GBytes) source = file_read(path, MOST_SOURCE_BYTES, LINKS_FOLLOWED, error);
    if (source == NULL) {
        return false;
    }

    g_autoptr(GPtrArray) problems = texts_new();
    g_autofree char *letters = answers_parse(path, source, course->questions, problems);
    if (problems->len > 0) {
        return fail_input(error, "%s", (const char *)g_ptr_array_index(problems, 0));
    }

    for (guint i = 0; i < course->questions->len; i++) {
        Question *question = g_ptr_array_index(course->questions, i);
        question->key = letters[i];
        if (question->key == 0) {
            return fail_input(error, "%s:1: the key has no answer to question %u", path, i + 1);
        }
    }
    return true;
}

static bool read_reasons(Course *course, const Yaml *root, GError **error) {
    if (root->kind != YAML_MAP) {
        return yaml_is_blank(root) || yaml_fail(root, error, "write each reason as \"1: because\"");
    }

    FOR_EACH_YAML (key, root) {
        int number = answer_number(key->text);
        const char *reason = NULL;
        if (number < 1 || number > (int)course->questions->len) {
            return yaml_fail(key, error, "the quiz has no question \"%.40s\"", key->text);
        }
        if (!yaml_prose(key->value, "a reason", &reason, error)) {
            return false;
        }

        Question *question = g_ptr_array_index(course->questions, number - 1);
        g_free(question->reason);
        question->reason = g_strstrip(text_safe_line(reason));
    }

    return true;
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
            load_yaml(course, "reference", "reasons", read_reasons, error));
}

static Course *course_load(const char *folder, GError **error) {
    g_autoptr(Course) course = course_new(folder);
    g_autofree char *scenarios = g_build_filename(course->folder, "scenarios", NULL);
    g_autofree char *reference = g_build_filename(course->folder, "reference", NULL);
    course->has_reference = g_file_test(reference, G_FILE_TEST_IS_DIR);
    if (!load_yaml(course, "exercises", "course", course_read_settings, error) ||
        !load_code(course, error) || !load_quiz(course, error) ||
        !load_scenarios(course, scenarios, 0, error)) {
        return NULL;
    }

    families_generate(course->scenarios, course->seed, course->generated_cases);
    return check_scenarios(course, scenarios, error) ? g_steal_pointer(&course) : NULL;
}

Course *course_open(const char *chosen, GError **error) {
    if (chosen != NULL && !is_course(chosen)) {
        return fail_input(error, "%s is not a course: it has no exercises/course.yaml", chosen);
    }

    g_autofree char *folder = chosen != NULL ? g_strdup(chosen) : nearest_course();
    if (folder == NULL && (folder = course_installed()) == NULL) {
        return fail_input(error, "no course was found here or above. Name one with --course");
    }
    return course_load(folder, error);
}
