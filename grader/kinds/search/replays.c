/* Which cases a report replays: each finding's example, each scenario file that failed, and the
 * teaching scenarios. */
#include "kinds/search/replays.h"
#include "base/each.h"
#include "kinds/maps.h"
#include "kinds/search/cases.h"
#include "kinds/search/inquiry.h"
#include "kinds/search/order.h"
#include "kinds/search/replay_json.h"
#include "kinds/solver.h"

static void replay_examples(const Program *program, GPtrArray *pairs) {
    ExerciseResult *result = program->result;
    g_autoptr(GPtrArray) causes = exercise_causes(result);
    FOR_EACH (Cause, cause, causes) {
        Case *run = g_hash_table_lookup(program->examples, cause->clearest);
        if (run != NULL) {
            ReplayPair *pair = replay_pairs_add(pairs, program->exercise,
                                                search_case(run)->scenario, problem_of(run));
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
        if (search_case(run)->scenario == scenario && run->trace != NULL &&
            (chosen == NULL || (case_is_wrong(run) && !case_is_wrong(chosen)))) {
            chosen = run;
        }
    }
    return chosen;
}

static void replay_scenarios(const Program *program, GPtrArray *pairs) {
    const Grading *grading = program->grading;
    bool narrowed = grading->scenarios != NULL;
    FOR_EACH (Scenario, scenario, narrowed ? grading->scenarios : grading->course->scenarios) {
        if (!scenario_runs(scenario, program->exercise) || (scenario->hidden && !grading->staff)) {
            continue;
        }
        Case *run = case_to_show(program, scenario);

        /* A family's failures are known by the examples shrunk from them. */
        bool failed = run != NULL && case_is_wrong(run) && !scenario_is_generated(scenario);
        if (narrowed || scenario->teaching || (failed && run->size <= MEMCHECK_MOST_NODES)) {
            g_autoptr(Problem) first =
                problem_for_exercise(g_ptr_array_index(scenario->problems, 0), program->exercise);
            ReplayPair *pair = replay_pairs_add(pairs, program->exercise, scenario,
                                                run != NULL ? problem_of(run) : first);
            pair->own = run != NULL ? order_replay(program->exercise, run) : NULL;
        }
    }
}

static bool replay_reference(Solver *solver, const Exercise *search, const GPtrArray *pairs,
                             GError **error) {
    const char *refusal = NULL;
    g_autoptr(GPtrArray) cases = cases_new();
    FOR_EACH (ReplayPair, pair, pairs) {
        g_ptr_array_add(cases, case_for_problem(NULL, pair->problem));
    }

    if (!solver_prepare(solver, search, &refusal, error) ||
        (refusal == NULL && !solver_run(solver, search, cases, error))) {
        return false;
    }

    for (guint i = 0; i < cases->len; i++) {
        Case *run = g_ptr_array_index(cases, i);
        ReplayPair *pair = g_ptr_array_index(pairs, i);
        pair->reference = run->trace != NULL ? order_replay(search, run) : NULL;
    }
    return true;
}

bool search_record(const Program *program, Solver *reference, GError **error) {
    g_autoptr(GPtrArray) pairs = replay_pairs_new();
    replay_examples(program, pairs);
    replay_scenarios(program, pairs);
    if (pairs->len > 0 && !replay_reference(reference, program->exercise, pairs, error)) {
        return false;
    }

    FOR_EACH (ReplayPair, pair, pairs) {
        recordings_add_pair(program->result->replays, pair);
    }
    return true;
}

Replay *solver_replay(Solver *solver, const Exercise *search, const Scenario *scenario,
                      Problem *problem, GError **error) {
    const char *refusal = NULL;
    if (problem->goal == NO_GOAL && search->has_goal) {
        return fail_input(error, "this scenario has no goal, and %s needs one", search->name);
    }
    if (!solver_prepare(solver, search, &refusal, error)) {
        return NULL;
    }
    if (refusal != NULL && solver_is_reference(solver)) {
        return fail_input(error,
                          "this copy of the course has no reference for %s. To run your own code, "
                          "add its folder to the command, as in: exercises",
                          search->name);
    }
    if (refusal != NULL) {
        return fail_input(error, "%s.c cannot run (%s). See: pathgrade grade --only %s",
                          search->name, refusal, search->name);
    }

    g_autoptr(Problem) given = problem_for_exercise(problem, search);
    g_autoptr(GPtrArray) cases = cases_new();
    g_ptr_array_add(cases, case_for_problem(scenario, given));
    bool ran = solver_run(solver, search, cases, error);
    return ran ? order_replay(search, g_ptr_array_index(cases, 0)) : NULL;
}
