#include "course/rivals.h"

#include "grade/program.h"
#include "kinds/search/solver.h"
#include "kinds/verdict.h"

/* Every problem that the rival can take, whichever exercises its scenario is for. */
static GPtrArray *cases_for_rival(const Course *course, const Exercise *rival) {
    GPtrArray *cases = cases_new();
    FOR_EACH (Scenario, scenario, course->scenarios) {
        FOR_EACH (Problem, problem, scenario->problems) {
            if (scenario_gives(scenario, rival, problem) &&
                (rival->kind == KIND_TRAVERSAL || problem->goal != NO_GOAL)) {
                g_autoptr(Problem) given = problem_for_exercise(problem, rival);
                g_ptr_array_add(cases, case_for_problem(scenario, given));
            }
        }
    }
    return cases;
}

/* Judges the rival's runs as if they were this search's. */
static bool passes_as(const Exercise *search, const GPtrArray *cases) {
    guint passed = 0;
    FOR_EACH (Case, run, cases) {
        if (run->trace != NULL && scenario_runs(run->scenario, search) &&
            scenario_gives(run->scenario, search, run->problem)) {
            verdict_judge(search, run);
            if (case_is_wrong(run) || run->verdict.symptoms[CRITERION_EFFICIENCY] != NULL) {
                return false;
            }
            passed++;
        }
    }

    g_autoptr(GPtrArray) own = cases_of_scenarios(search, search->course->scenarios, 1);
    return passed == own->len;
}

bool check_searches_differ(const Grading *grading, GPtrArray *checklist, GError **error) {
    g_autoptr(GPtrArray) searches = exercises_on_graphs(grading->course->exercises);
    if (searches->len < 2) {
        return true;
    }

    g_autoptr(Solver) solver = solver_new(grading, NULL, error);
    if (solver == NULL) {
        return false;
    }

    FOR_EACH (Exercise, rival, searches) {
        const char *refusal = NULL;
        g_autoptr(GPtrArray) cases = cases_for_rival(grading->course, rival);
        if (!solver_prepare(solver, rival, &refusal, error) ||
            (refusal == NULL && !solver_run(solver, rival, cases, error))) {
            return false;
        }

        FOR_EACH (Exercise, search, searches) {
            if (search != rival && search->kind == rival->kind && passes_as(search, cases)) {
                checklist_add(checklist, CHECK_WARNING,
                              "no scenario tells %s from %s: the solution to %s, renamed, would "
                              "get full marks. If a budget or a scenario cannot tell them apart, "
                              "read that code yourself",
                              search->name, rival->name, rival->name);
            }
        }
    }
    return true;
}

/* The exercise with the longest name that the file's name begins with, or NULL. */
static const Exercise *exercise_of_file(const Course *course, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    const Exercise *found = NULL;
    FOR_EACH (Exercise, exercise, course->exercises) {
        size_t length = strlen(exercise->name);
        if (g_ascii_strncasecmp(name, exercise->name, length) == 0 &&
            !g_ascii_isalnum(name[length]) && (found == NULL || length > strlen(found->name))) {
            found = exercise;
        }
    }
    return found;
}

static Result *grade_alone(const Grading *grading, const Exercise *exercise, GBytes *source,
                           GError **error) {
    g_autoptr(Submission) submission = submission_new("reference/wrong");
    g_autofree char *name = g_strconcat(exercise->name, ".c", NULL);
    submission_add_file(submission, exercise->name, name, source, NULL);

    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, (char *)exercise->name);

    Grading narrowed = *grading;
    narrowed.only = only;
    return grade_submission(&narrowed, submission, error);
}

static bool check_wrong_program(const Grading *grading, TreeFile file, GPtrArray *checklist,
                                GError **error) {
    const Exercise *exercise = exercise_of_file(grading->course, file.path);
    if (exercise == NULL) {
        checklist_add(
            checklist, CHECK_FAILED,
            "%s is not run. Begin its name with an exercise's, as in NAME-forgets-the-start.c",
            file.path);
        return true;
    }

    g_autoptr(Result) result = grade_alone(grading, exercise, file.bytes, error);
    if (result == NULL) {
        return false;
    }

    const ExerciseResult *graded = g_ptr_array_index(result->exercises, 0);
    int score = exercise_result_score(graded);
    int most = exercise_result_max_score(graded);
    if (graded->status == STATUS_ERROR) {
        return fail_system(error, "%s", graded->error);
    }

    if (graded->status != STATUS_FAILED && graded->status != STATUS_PASSED) {
        checklist_add(checklist, CHECK_FAILED, "%s is \"%s\", so it tests nothing", file.path,
                      STATUS_NAMES[graded->status]);
    } else if (score == most) {
        checklist_add(checklist, CHECK_FAILED, "%s gets full marks. Add a %s that it fails",
                      file.path, exercise_trial(exercise));
    } else {
        const Finding *first =
            graded->findings->len > 0 ? g_ptr_array_index(graded->findings, 0) : NULL;
        checklist_add(checklist, CHECK_OK, "%s scores %d of %d (%s)", file.path, score, most,
                      first != NULL ? first->id : "no finding");
    }
    return true;
}

bool check_wrong_programs(const Grading *grading, GPtrArray *checklist, GError **error) {
    g_autofree char *folder = g_build_filename(grading->course->folder, "reference", "wrong", NULL);
    g_autoptr(GTree) files = tree_new();
    if (g_file_test(folder, G_FILE_TEST_IS_DIR) &&
        !tree_add_copy(files, "reference/wrong", folder, error)) {
        return false;
    }

    FOR_EACH_FILE (file, files) {
        g_auto(GStrv) is_code = text_match("\\.c$", file.path);
        if (is_code != NULL && !check_wrong_program(grading, file, checklist, error)) {
            return false;
        }
    }
    return true;
}
