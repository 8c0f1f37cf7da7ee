/* Which cases a report replays: each finding's example, each scenario file that failed, and the
 * teaching scenarios. */
#include "grade/program.h"
#include "kinds/search/order.h"
#include "kinds/search/solver.h"

static void replay_examples(const Program *program) {
    ExerciseResult *result = program->result;
    g_autoptr(GPtrArray) causes = exercise_causes(result);
    FOR_EACH (Cause, cause, causes) {
        Case *run = cause->clearest->example;
        if (run != NULL && run->problem != NULL) {
            ReplayPair *pair =
                replay_pairs_add(result->replays, program->exercise, run->scenario, run->problem);
            pair->finding = cause->id;
            pair->own = order_replay(program->exercise, run);
        }
    }
}

/* The first that is wrong, else the first that ran; or NULL. */
static Case *case_to_show(const Program *program, const Scenario *scenario) {
    Case *chosen = NULL;
    for (guint i = 0; program->cases != NULL && i < program->cases->len; i++) {
        Case *run = g_ptr_array_index(program->cases, i);
        if (run->scenario == scenario && run->trace != NULL &&
            (chosen == NULL || (case_is_wrong(run) && !case_is_wrong(chosen)))) {
            chosen = run;
        }
    }
    return chosen;
}

void program_add_replays(const Program *program) {
    const Grading *grading = program->grading;
    bool narrowed = grading->scenarios != NULL;
    replay_examples(program);
    FOR_EACH (Scenario, scenario, narrowed ? grading->scenarios : grading->course->scenarios) {
        if (!scenario_runs(scenario, program->exercise) || (scenario->hidden && !grading->staff)) {
            continue;
        }
        Case *run = case_to_show(program, scenario);

        /* A family's failures are known by the examples shrunk from them. */
        bool failed = run != NULL && case_is_wrong(run) && !scenario_is_generated(scenario);
        if (narrowed || scenario->teaching ||
            (failed && case_node_count(run) <= MEMCHECK_MOST_NODES)) {
            g_autoptr(Problem) first =
                problem_for_exercise(g_ptr_array_index(scenario->problems, 0), program->exercise);
            ReplayPair *pair = replay_pairs_add(program->result->replays, program->exercise,
                                                scenario, run != NULL ? run->problem : first);
            pair->own = run != NULL ? order_replay(program->exercise, run) : NULL;
        }
    }
}

static bool replay_reference(Solver *solver, const ExerciseResult *exercise, GError **error) {
    const Exercise *search = exercise->exercise;
    const char *refusal = NULL;
    g_autoptr(GPtrArray) cases = cases_new();
    FOR_EACH (ReplayPair, pair, exercise->replays) {
        g_ptr_array_add(cases, case_for_problem(NULL, pair->problem));
    }

    if (!solver_prepare(solver, search, &refusal, error) ||
        (refusal == NULL && !solver_run(solver, search, cases, error))) {
        return false;
    }

    for (guint i = 0; i < cases->len; i++) {
        Case *run = g_ptr_array_index(cases, i);
        ReplayPair *pair = g_ptr_array_index(exercise->replays, i);
        pair->reference = run->trace != NULL ? order_replay(search, run) : NULL;
    }
    return true;
}

bool result_add_reference_replays(Result *result, const Grading *grading, GError **error) {
    g_autoptr(Solver) solver = NULL;
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        if (exercise->replays->len > 0 &&
            ((solver == NULL && (solver = solver_new(grading, NULL, error)) == NULL) ||
             !replay_reference(solver, exercise, error))) {
            return false;
        }
    }
    return true;
}
