#include "course/handout.h"

#include "base/asset.h"
#include "base/c_source.h"
#include "base/json.h"
#include "base/text.h"
#include "base/tree.h"
#include "base/version.h"
#include "course/course_text.h"
#include "course/template.h"
#include "grade/course_faults.h"
#include "kinds/kind.h"
#include "kinds/maps.h"
#include "run/flags.h"
#include "submission/answers_file.h"
#include "submission/folder.h"

#include <string.h>

/* The name that a file of this kind gets in the handout; NULL for a git URL. */
static const char *packed_name(const char *grader) {
    if (g_str_has_suffix(grader, ".deb")) {
        return "pathgrade.deb";
    }
    return g_str_has_suffix(grader, ".tar.gz") ? "pathgrade.tar.gz" : NULL;
}

static char *as_markdown(const char *text) {
    GString *out = g_string_new(NULL);
    for (; *text != '\0'; text++) {
        g_string_append_printf(out, strchr("\\`*_[]<>&#!|", *text) != NULL ? "\\%c" : "%c", *text);
    }
    return g_string_free(out, FALSE);
}

static char *points_table(const Course *course) {
    GString *table = g_string_new("| File | Points |\n| --- | ---: |");
    FOR_EACH (Exercise, exercise, course->exercises) {
        g_autofree char *files = exercise->files != NULL
                                     ? g_strjoinv("`, `exercises/", exercise->files)
                                     : g_strdup(exercise->file);
        g_string_append_printf(table, "\n| `exercises/%s` | %d |", files,
                               exercise_points(exercise));
    }

    if (course->questions->len > 0) {
        g_string_append_printf(table, "\n| `exercises/answers.yaml` | %d |", course->quiz_points);
    }
    return g_string_free(table, FALSE);
}

/* pathgrade's source holds the built-in solutions and key. One on this machine can be looked into.
 */
static const char *solution_in_source(const Course *course, const char *source) {
    const char *folder = source + (g_str_has_prefix(source, "file://") ? strlen("file://") : 0);

    FOR_EACH (Exercise, exercise, course->known) {
        g_autofree char *path = g_build_filename(folder, "reference", exercise->file, NULL);
        bool is_set = exercises_find(course->exercises, exercise->name) != NULL;
        if (is_set && (exercise->has_built_in_solution || g_file_test(path, G_FILE_TEST_EXISTS))) {
            return exercise->file;
        }
    }
    return NULL;
}

/* A package or an archive on this machine goes into the handout. A git URL is pinned to the commit
 * that this program was built from, unless it ends in #REF. */
static bool describe_grader(GTree *tree, const Course *course, const char *grader, char ***values,
                            GError **error) {
    g_autoptr(GBytes) built_from = asset_get("revision");
    g_auto(GStrv) parts = g_strsplit(grader[0] != '\0' ? grader : "#", "#", 2);
    g_auto(GStrv) login = text_match("^(https?://[^/]*@|[a-z+]+://[^/]*:[^/]*@)", grader);
    const char *packed = packed_name(grader);
    bool is_local_package = packed != NULL && strstr(grader, "://") == NULL;

    if (login != NULL) {
        return fail_input(error,
                          "--grader holds a password or a token, which every student would get");
    }
    const char *solution =
        packed == NULL && grader[0] != '\0' ? solution_in_source(course, parts[0]) : NULL;
    if (solution != NULL) {
        return fail_input(error,
                          "--grader names pathgrade's source, which holds the solution to %s. Give "
                          "the archive that \"make portable\" writes",
                          solution);
    }
    if (strstr(grader, "pathgrade-staff") != NULL) {
        return fail_input(error, "--grader names the staff's package, which holds the solutions");
    }

    if (g_str_has_suffix(grader, ".tar.gz") && !g_str_has_suffix(grader, "-portable.tar.gz")) {
        return fail_input(error,
                          "%s may hold the solutions. Give the archive that \"make "
                          "portable\" writes",
                          grader);
    }

    const char *ref = parts[1] != NULL ? parts[1] : g_bytes_get_data(built_from, NULL);
    *values =
        template_value(*values, "SOURCE", g_shell_quote(is_local_package ? packed : parts[0]));
    *values = template_value(*values, "REF", g_shell_quote(packed != NULL ? "" : ref));
    if (!is_local_package) {
        return true;
    }

    g_autofree char *path = g_strconcat(".ci/", packed, NULL);
    return tree_add_copy(tree, path, grader, error);
}

/* The one that the README's commands name. */
static const char *example_exercise(const Course *course) {
    FOR_EACH (Exercise, exercise, course->exercises) {
        if (scenarios_run(course->scenarios, exercise)) {
            return exercise->name;
        }
    }
    return "EXERCISE";
}

static bool add_templates(GTree *tree, const Course *course, const char *grader, GError **error) {
    static const char *const files[][2] = {
        {"README.md", "README.md"},
        {"Makefile", "Makefile"},
        {".gitignore", "gitignore"},
        {".gitattributes", "gitattributes"},
        {".ci/install-pathgrade", "install-pathgrade.sh"},
        {".devcontainer/devcontainer.json", "devcontainer.json"},
        {".devcontainer/Dockerfile", "Dockerfile"},
        {".github/workflows/grade.yml", "github.yml"},
        {".gitlab-ci.yml", "gitlab.yml"},
        {"compile_flags.txt", "compile_flags.txt"},
    };
    g_auto(GStrv) values = template_value(NULL, "TITLE", as_markdown(course->title));

    values = template_value(values, "POINTS", points_table(course));
    values = template_value(values, "VERSION", g_strdup(PATHGRADE_VERSION));
    values = template_value(values, "LANGUAGE", g_strdup(LANGUAGE_FLAGS));
    values = template_value(values, "EXAMPLE", g_strdup(example_exercise(course)));
    if (!describe_grader(tree, course, grader != NULL ? grader : "", &values, error)) {
        return false;
    }

    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        template_add(tree, files[i][0], files[i][1], values);
    }
    return true;
}

static bool add_stubs(GTree *tree, const Grading *grading, GError **error) {
    g_autofree char *folder = g_build_filename(grading->course->folder, "exercises", NULL);
    g_autoptr(Submission) stubs = submission_read(grading->course, folder, error);
    g_autoptr(Result) result = stubs != NULL ? grade_submission(grading, stubs, error) : NULL;
    if (result == NULL) {
        return false;
    }

    FOR_EACH (ExerciseResult, graded, result->exercises) {
        const Exercise *exercise = graded->exercise;
        const char *name = exercise->name;
        g_autofree char *stub = g_strconcat("exercises/", exercise->file, NULL);
        g_autofree char *suite = g_strdup_printf("exercises/tests/%s_test.c", name);

        if (graded->status == STATUS_ERROR) {
            return fail_system(error, "%s", graded->error);
        }
        if ((graded->status != STATUS_NOT_STARTED && graded->status != STATUS_FAILED) ||
            exercise_result_score(graded) > 0) {
            return fail_input(error,
                              "%s is \"%s\" and scores %d. A stub must compile and score nothing, "
                              "or it may give a solution away",
                              stub, STATUS_NAMES[graded->status], exercise_result_score(graded));
        }

        FOR_EACH_FILE (file, stubs->sources) {
            bool is_its_own = g_str_equal(file.path, graded->file);
            g_autofree char *path = g_strconcat(
                "exercises/", is_its_own && exercise->files == NULL ? exercise->file : file.path,
                NULL);
            if (is_its_own || exercise_takes_file(exercise, file.path)) {
                tree_add(tree, path, g_bytes_ref(file.bytes));
            }
        }

        tree_add_all(tree, "exercises", exercise->given);
        if (exercise->kind->hand_out != NULL &&
            !exercise->kind->hand_out(grading, exercise, tree, error)) {
            return false;
        }
        if (exercise->suite != NULL) {
            tree_add(tree, suite, g_bytes_ref(exercise->suite));
        }
    }

    return true;
}

static bool add_scenario_file(GTree *tree, const Course *course, const Scenario *scenario,
                              const char *file, GError **error) {
    g_autofree char *home = g_strconcat(course->folder, "/scenarios/", NULL);
    g_autofree char *whole = g_canonicalize_filename(file, NULL);
    if (!g_str_has_prefix(whole, home)) {
        return fail_input(error, "%s:1: %s lies outside scenarios/, so it cannot be handed out",
                          scenario->file, file);
    }
    return tree_add_copy(tree, whole + strlen(home) - strlen("scenarios/"), whole, error);
}

static bool add_public_scenarios(GTree *tree, const Course *course, GError **error) {
    tree_add_text(tree, "scenarios/.gitkeep", g_strdup(""));
    FOR_EACH (Scenario, scenario, course->scenarios) {
        if (scenario->hidden || scenario_is_generated(scenario)) {
            continue;
        }

        g_tree_remove(tree, "scenarios/.gitkeep");
        if (!add_scenario_file(tree, course, scenario, scenario->file, error)) {
            return false;
        }

        FOR_EACH (char, file, scenario->attachments) {
            if (!add_scenario_file(tree, course, scenario, file, error)) {
                return false;
            }
        }
    }

    return true;
}

/* A solution may be left in a header, or under "#if 0" in a stub that scores nothing. */
static bool check_for_solutions(GTree *tree, const Course *course, GError **error) {
    g_autofree char *folder = g_build_filename(course->folder, "reference", NULL);
    g_autoptr(Submission) reference =
        course->has_reference ? submission_read(course, folder, error) : submission_new(folder);
    if (reference == NULL) {
        return false;
    }

    FOR_EACH_FILE (file, tree) {
        FOR_EACH (Exercise, exercise, course->known) {
            /* A lesser file that students may change is often handed out finished. */
            const SubmittedFile *solution = submission_file(reference, exercise->name);
            if (solution->bytes != NULL && c_source_is_quoted_in(solution->bytes, file.bytes)) {
                return fail_input(error, "%s holds the solution in reference/%s", file.path,
                                  solution->name);
            }
        }
    }

    return true;
}

/* The header of a suite that comes later would tell what it is. */
static void remove_later_headers(GTree *tree, const Course *course) {
    FOR_EACH (Exercise, exercise, course->known) {
        g_autofree char *header = g_strdup_printf("exercises/include/%s.h", exercise->name);
        if (!exercise->is_building_block && exercise->suite != NULL &&
            exercises_find(course->exercises, exercise->name) == NULL) {
            g_tree_remove(tree, header);
        }
    }
}

/* The students' copy has no reference to find them by. */
static json_t *faults_of(const Grading *grading, GError **error) {
    json_auto_t *all = json_object();

    FOR_EACH (Exercise, exercise, grading->course->exercises) {
        g_autoptr(GPtrArray) faults = course_faults_find(grading, exercise, error);
        if (faults == NULL) {
            return NULL;
        }
        if (faults->len > 0) {
            json_object_set_new(all, exercise->name, json_texts(faults));
        }
    }
    return json_incref(all);
}

GTree *handout_for_students(const Grading *grading, const GPtrArray *released, const char *grader,
                            GError **error) {
    const Course *course = grading->course;
    json_auto_t *faults = faults_of(grading, error);
    if (faults == NULL) {
        return NULL;
    }

    g_autoptr(GTree) tree = tree_new();
    tree_add_all(tree, "exercises/include", course->headers);
    tree_add_all(tree, "exercises/tests", course->test_headers);
    tree_add_text(tree, "exercises/course.yaml",
                  course_yaml_for_students(course, released, faults));
    remove_later_headers(tree, course);
    if (g_tree_nnodes(course->lessons) > 0) {
        tree_add_text(tree, "exercises/lessons.yaml", lessons_yaml_for_students(course));
    }
    if (course->questions->len > 0) {
        g_autoptr(Answers) blank = answers_new(course->questions);
        tree_add_text(tree, "exercises/quiz.yaml", quiz_yaml_for_students(course));
        tree_add_text(tree, "exercises/answers.yaml", answers_to_yaml(blank, course->questions));
    }

    return add_templates(tree, course, grader, error) &&
                   add_public_scenarios(tree, course, error) && add_stubs(tree, grading, error) &&
                   check_for_solutions(tree, course, error)
               ? g_steal_pointer(&tree)
               : NULL;
}

bool tree_add_parts(GTree *tree, const char *prefix, const char *folder, const char *const *parts,
                    GError **error) {
    for (; *parts != NULL; parts++) {
        g_autofree char *from = g_build_filename(folder, *parts, NULL);
        g_autofree char *path = g_build_filename(prefix, *parts, NULL);
        if (g_file_test(from, G_FILE_TEST_EXISTS) && !tree_add_copy(tree, path, from, error)) {
            return false;
        }
    }
    return true;
}

bool tree_add_course(GTree *tree, const char *prefix, const char *folder, GError **error) {
    return tree_add_parts(tree, prefix, folder,
                          (const char *[]){"exercises", "scenarios", "reference", NULL}, error);
}

bool handout_check_self_contained(const Course *course, GError **error) {
    g_autoptr(GTree) unused = tree_new();
    FOR_EACH (Scenario, scenario, course->scenarios) {
        FOR_EACH (char, file, scenario->attachments) {
            if (!add_scenario_file(unused, course, scenario, file, error)) {
                return false;
            }
        }
    }

    return true;
}
