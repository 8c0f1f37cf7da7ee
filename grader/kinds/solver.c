#include "kinds/solver.h"

#include "experiment/trial.h"
#include "run/link.h"
#include "run/program.h"

struct Solver {
    Submission *nothing; /* what the reference's workspace holds; NULL for a student's */
    Workspace *workspace;
    Runner *runner;
    const Grading *grading;
    GHashTable *programs; /* each Exercise that was prepared to its Program */
};

static void program_free(void *program) {
    g_clear_pointer(&((Program *)program)->watched, trial_free);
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
    if (!exercise_has_solution(exercise)) {
        build->refusal = "no-reference";
        return true;
    }
    return build_reference(workspace, exercise, build, error);
}

static bool build_own(const Workspace *workspace, const Exercise *exercise, Build *build,
                      GError **error) {
    GBytes *source = submission_file(workspace->submission, exercise->name)->bytes;
    if (source == NULL || submission_is_stub(workspace->submission, exercise)) {
        build->refusal = source == NULL ? "file-missing" : STATUS_NAMES[STATUS_NOT_STARTED];
        return true;
    }

    return build_compile(workspace, exercise, (Recipe){.stem = exercise->name}, build, error) &&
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

bool solver_is_reference(const Solver *solver) {
    return solver->nothing != NULL;
}
