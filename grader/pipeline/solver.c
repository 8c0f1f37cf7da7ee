#include "pipeline/solver.h"

#include "base/asset.h"
#include "base/c_source.h"
#include "base/each.h"
#include "base/file.h"
#include "judge/replay.h"
#include "pipeline/attempt.h"

struct Solver {
    Submission *nothing; /* what the reference's workspace holds; NULL for a student's */
    Workspace *workspace;
    Runner *runner;
    unsigned prepared;
    Attempt attempts[EXERCISE_COUNT];
};

Solver *solver_new(const Grading *grading, const Submission *submission, GError **error) {
    g_autoptr(Solver) solver = g_new0(Solver, 1);
    solver->nothing = submission == NULL ? submission_new("reference") : NULL;
    solver->workspace = workspace_new(grading->tools, grading->course,
                                      submission != NULL ? submission : solver->nothing, error);
    if (solver->workspace == NULL ||
        (solver->runner = runner_start(solver->workspace, RUN_NATIVE, error)) == NULL) {
        return NULL;
    }
    for (ExerciseId id = 0; id < EXERCISE_COUNT; id++) {
        solver->attempts[id] = (Attempt){
            .grading = grading, .workspace = solver->workspace, .id = id, .runner = solver->runner};
    }
    return g_steal_pointer(&solver);
}

void solver_free(Solver *solver) {
    for (int id = 0; id < EXERCISE_COUNT; id++) {
        build_clear(&solver->attempts[id].build);
    }
    g_clear_pointer(&solver->runner, runner_stop);
    g_clear_pointer(&solver->workspace, workspace_free);
    g_clear_pointer(&solver->nothing, submission_free);
    g_free(solver);
}

static bool unpack_reference(const Workspace *workspace, ExerciseId id, Build *build,
                             GError **error) {
    g_autofree char *name = g_strconcat(EXERCISE_NAMES[id], ".so", NULL);
    g_autoptr(GBytes) library = asset_get(name);
    build->library = g_build_filename(workspace->made, name, NULL);
    return file_put(workspace->made, name, library, 0644, error);
}

static bool build_own(const Workspace *workspace, ExerciseId id, Build *build, GError **error) {
    GBytes *source = workspace->submission->exercises[id].bytes;
    if (source == NULL || c_source_is_stub(source)) {
        build->refusal = source == NULL ? "file-missing" : STATUS_NAMES[STATUS_NOT_STARTED];
        return true;
    }
    const Exercise without_suite = {.id = id};
    return build_compile(workspace, id, build, error) &&
           (build->refusal != NULL || build_link(workspace, &without_suite, build, error));
}

bool solver_prepare(Solver *solver, ExerciseId exercise, const char **refusal, GError **error) {
    Build *build = &solver->attempts[exercise].build;
    if ((solver->prepared & BIT(exercise)) == 0 &&
        !(solver->nothing != NULL ? unpack_reference : build_own)(solver->workspace, exercise,
                                                                  build, error)) {
        return false;
    }
    solver->prepared |= BIT(exercise);
    *refusal = build->refusal;
    return true;
}

bool solver_run(Solver *solver, ExerciseId search, const GPtrArray *cases, GError **error) {
    return attempt_run(&solver->attempts[search], cases, error);
}

Problem *solver_estimate(Solver *solver, Problem *problem, Heuristic heuristic, GError **error) {
    g_autoptr(Case) run = case_for_problem(NULL, problem);
    g_autofree char *function = g_strconcat("heuristic_", HEURISTIC_NAMES[heuristic], NULL);
    Job job = attempt_job(&solver->attempts[BLOCK_HEURISTICS], &run, 1);
    job.function = function;
    long spent_ms = 0;
    g_autoptr(GPtrArray) traces = runner_run(solver->runner, &job, &spent_ms, error);
    const Trace *trace = traces != NULL ? g_ptr_array_index(traces, 0) : NULL;
    size_t count = (size_t)problem->graph->node_count;
    if (trace == NULL || trace->ending != END_RETURNED ||
        trace->path->len * sizeof(int) != count * sizeof(double)) {
        return NULL;
    }
    const double *estimates = (const void *)trace->path->data;
    for (size_t cell = 0; cell < count; cell++) {
        if (!isfinite(estimates[cell])) {
            return NULL;
        }
    }
    return problem_with_estimates(problem, heuristic, estimates);
}

Film *solver_film(Solver *solver, ExerciseId search, const Scenario *scenario, Problem *problem,
                  GError **error) {
    const char *refusal = NULL;
    g_autoptr(GPtrArray) cases = cases_new();
    g_ptr_array_add(cases, case_for_problem(scenario, problem));
    bool ran = solver_prepare(solver, search, &refusal, error) &&
               (refusal == NULL ||
                fail_input(error, "%s.c cannot run (%s). See: pathgrade grade --only %s",
                           EXERCISE_NAMES[search], refusal, EXERCISE_NAMES[search])) &&
               solver_run(solver, search, cases, error);
    return ran ? replay_film(search, g_ptr_array_index(cases, 0)) : NULL;
}
