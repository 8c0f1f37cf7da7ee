#include "kinds/search/solver.h"

#include "base/c_source.h"
#include "grade/program.h"
#include "kinds/presets.h"
#include "kinds/search/order.h"

struct Solver {
    Submission *nothing; /* what the reference's workspace holds; NULL for a student's */
    Workspace *workspace;
    Runner *runner;
    const Grading *grading;
    GHashTable *programs; /* each Exercise that was prepared to its Program */
};

static void program_free(void *program) {
    build_clear(&((Program *)program)->build);
    g_free(program);
}

Solver *solver_new(const Grading *grading, const Submission *submission, GError **error) {
    g_autoptr(Solver) solver = g_new0(Solver, 1);
    solver->grading = grading;
    solver->programs = g_hash_table_new_full(NULL, NULL, NULL, program_free);
    solver->nothing = submission == NULL ? submission_new("reference") : NULL;
    solver->workspace = workspace_new(grading->tools, grading->course,
                                      submission != NULL ? submission : solver->nothing, error);
    if (solver->workspace == NULL) {
        return NULL;
    }

    solver->runner = runner_start(solver->workspace, RUN_NATIVE);
    return g_steal_pointer(&solver);
}

void solver_free(Solver *solver) {
    g_hash_table_unref(solver->programs);
    g_clear_pointer(&solver->runner, runner_stop);
    g_clear_pointer(&solver->workspace, workspace_free);
    g_clear_pointer(&solver->nothing, submission_free);
    g_free(solver);
}

static bool build_course(const Workspace *workspace, const Exercise *exercise, Build *build,
                         GError **error) {
    if (exercise->reference == NULL && !exercise->is_preset) {
        build->refusal = "no-reference";
        return true;
    }
    return build_reference(workspace, exercise, build, error);
}

static bool build_own(const Workspace *workspace, const Exercise *exercise, Build *build,
                      GError **error) {
    GBytes *source = submission_file(workspace->submission, exercise->name)->bytes;
    if (source == NULL || c_source_is_stub(source)) {
        build->refusal = source == NULL ? "file-missing" : STATUS_NAMES[STATUS_NOT_STARTED];
        return true;
    }

    return build_compile(workspace, exercise, exercise->name, build, error) &&
           (build->refusal != NULL || build_link(workspace, exercise, false, build, error));
}

bool solver_prepare(Solver *solver, const Exercise *exercise, const char **refusal,
                    GError **error) {
    Program *program = g_hash_table_lookup(solver->programs, exercise);
    if (program == NULL) {
        program = g_new(Program, 1);
        *program = (Program){.grading = solver->grading,
                             .workspace = solver->workspace,
                             .exercise = exercise,
                             .runner = solver->runner};
        g_hash_table_insert(solver->programs, (Exercise *)exercise, program);

        bool built = solver->nothing != NULL
                         ? build_course(solver->workspace, exercise, &program->build, error)
                         : build_own(solver->workspace, exercise, &program->build, error);
        if (!built) {
            return false;
        }
    }

    *refusal = program->build.refusal;
    return true;
}

bool solver_run(Solver *solver, const Exercise *search, const GPtrArray *cases, GError **error) {
    return program_run(g_hash_table_lookup(solver->programs, search), cases, error);
}

bool solver_measure(Solver *solver, const Exercise *search, const GPtrArray *cases,
                    GError **error) {
    Program program = *(Program *)g_hash_table_lookup(solver->programs, search);
    program.is_trusted = program.build.is_built_in;
    return program_run(&program, cases, error);
}

Problem *solver_estimate(Solver *solver, Problem *problem, Heuristic heuristic, GError **error) {
    g_autoptr(Case) run = case_for_problem(NULL, problem);
    g_autofree char *function = g_strconcat("heuristic_", HEURISTIC_NAMES[heuristic], NULL);
    const Exercise *heuristics =
        exercises_find(solver->grading->course->known, HEURISTICS_EXERCISE);
    Job job = program_job(g_hash_table_lookup(solver->programs, heuristics), &run, 1);

    job.call = CALL_HEURISTIC;
    job.function = function;
    job.exercise = NULL;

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

Replay *solver_replay(Solver *solver, const Exercise *search, const Scenario *scenario,
                      Problem *problem, GError **error) {
    const char *refusal = NULL;
    if (problem->goal == NO_GOAL && search->kind == KIND_SEARCH) {
        return fail_input(error, "this scenario has no goal, and %s needs one", search->name);
    }
    if (!solver_prepare(solver, search, &refusal, error)) {
        return NULL;
    }
    if (refusal != NULL && solver->nothing != NULL) {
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
