/* Every problem that the rival can take, whichever exercises its scenario is for. */
#include "kinds/search/rivals.h"

#include "base/checklist.h"
#include "base/each.h"
#include "kinds/maps.h"
#include "kinds/search/case.h"
#include "kinds/search/cases.h"
#include "kinds/solver.h"

static GPtrArray *cases_for_rival(const Course *course, const Exercise *rival) {
    GPtrArray *cases = cases_new();
    FOR_EACH (Scenario, scenario, course->scenarios) {
        FOR_EACH (Problem, problem, scenario->problems) {
            if (scenario_gives(scenario, rival, problem) &&
                (!rival->has_goal || problem->goal != NO_GOAL)) {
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
        if (run->trace != NULL && scenario_runs(search_case(run)->scenario, search) &&
            scenario_gives(search_case(run)->scenario, search, problem_of(run))) {
            case_judge(search, run);
            if (case_is_wrong(run) || run->symptoms[CRITERION_EFFICIENCY] != NULL) {
                return false;
            }
            passed++;
        }
    }

    g_autoptr(GPtrArray) own = cases_of_scenarios(search, search->course->scenarios, 1);
    return passed == own->len;
}

bool check_is_distinct(const Grading *grading, const Exercise *rival, GPtrArray *checklist,
                       GError **error) {
    g_autoptr(GPtrArray) searches = exercises_on_graphs(grading->course->exercises);
    if (searches->len < 2) {
        return true;
    }

    const char *refusal = NULL;
    g_autoptr(Solver) solver = solver_new(grading, NULL, error);
    g_autoptr(GPtrArray) cases = cases_for_rival(grading->course, rival);
    if (solver == NULL || !solver_prepare(solver, rival, &refusal, error) ||
        (refusal == NULL && !solver_run(solver, rival, cases, error))) {
        return false;
    }

    FOR_EACH (Exercise, search, searches) {
        if (search != rival && search->has_goal == rival->has_goal && passes_as(search, cases)) {
            checklist_add(checklist, CHECK_WARNING,
                          "no scenario tells %s from %s: the solution to %s, renamed, would "
                          "get full marks. If a budget or a scenario cannot tell them apart, "
                          "read that code yourself",
                          search->name, rival->name, rival->name);
        }
    }
    return true;
}
