/* Which cases a report replays: each finding's example, each scenario file that failed, and the
 * teaching scenarios. */
#include "base/each.h"
#include "judge/replay.h"
#include "pipeline/attempt.h"
#include "pipeline/solver.h"

static void film_examples(const Attempt *attempt) {
    ExerciseResult *result = attempt->result;
    FOR_EACH (Finding, first, result->findings) {
        Case *run = finding_best_of_cause(result, first)->example;
        if (finding_is_first_of_cause(result, first) && run != NULL) {
            Showing *showing =
                showings_add(result->showings, attempt->id, run->scenario, run->problem);
            showing->finding = first->id;
            showing->own = replay_film(attempt->id, run);
        }
    }
}

/* The first that is wrong, else the first that ran; or NULL. */
static Case *case_to_show(const Attempt *attempt, const Scenario *scenario) {
    Case *chosen = NULL;
    for (guint i = 0; attempt->cases != NULL && i < attempt->cases->len; i++) {
        Case *run = g_ptr_array_index(attempt->cases, i);
        if (run->scenario == scenario && run->trace != NULL &&
            (chosen == NULL || (case_is_wrong(run) && !case_is_wrong(chosen)))) {
            chosen = run;
        }
    }
    return chosen;
}

void attempt_film(const Attempt *attempt) {
    const Grading *grading = attempt->grading;
    bool narrowed = grading->scenarios != NULL;
    film_examples(attempt);
    FOR_EACH (Scenario, scenario, narrowed ? grading->scenarios : grading->course->scenarios) {
        if ((scenario->searches & BIT(attempt->id)) == 0 || (scenario->hidden && !grading->staff)) {
            continue;
        }
        Case *run = case_to_show(attempt, scenario);
        /* A family's failures are known by the examples shrunk from them. */
        bool failed = run != NULL && case_is_wrong(run) && !scenario_is_generated(scenario);
        if (narrowed || scenario->teaching ||
            (failed && case_node_count(run) <= MEMCHECK_MOST_NODES)) {
            Showing *showing =
                showings_add(attempt->result->showings, attempt->id, scenario,
                             run != NULL ? run->problem : g_ptr_array_index(scenario->problems, 0));
            showing->own = run != NULL ? replay_film(attempt->id, run) : NULL;
        }
    }
}

static bool film_reference(Solver *solver, const ExerciseResult *exercise, GError **error) {
    ExerciseId search = exercise->exercise->id;
    const char *refusal = NULL;
    g_autoptr(GPtrArray) cases = cases_new();
    FOR_EACH (Showing, showing, exercise->showings) {
        g_ptr_array_add(cases, case_for_problem(NULL, showing->problem));
    }
    if (!solver_prepare(solver, search, &refusal, error) ||
        !solver_run(solver, search, cases, error)) {
        return false;
    }
    for (guint i = 0; i < cases->len; i++) {
        Case *run = g_ptr_array_index(cases, i);
        Showing *showing = g_ptr_array_index(exercise->showings, i);
        showing->reference = run->trace != NULL ? replay_film(search, run) : NULL;
    }
    return true;
}

bool result_film_reference(Result *result, const Grading *grading, GError **error) {
    g_autoptr(Solver) solver = NULL;
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        if (exercise->showings->len > 0 &&
            ((solver == NULL && (solver = solver_new(grading, NULL, error)) == NULL) ||
             !film_reference(solver, exercise, error))) {
            return false;
        }
    }
    return true;
}
