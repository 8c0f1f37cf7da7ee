#include "grade/course_faults.h"

#include "base/text.h"
#include "experiment/guard.h"
#include "grade/steps.h"
#include "kinds/kind.h"
#include "run/link.h"

#include <string.h>

static char *cache_name(const Exercise *exercise) {
    return g_strconcat(exercise->name, " faults", NULL);
}

GPtrArray *course_faults_known(const Grading *grading, const Exercise *exercise) {
    if (exercise->course_faults != NULL) {
        return g_ptr_array_ref(exercise->course_faults);
    }

    g_autofree char *name = cache_name(exercise);
    g_autoptr(GBytes) lines = object_cache_get(grading->tools->objects, name);
    return lines != NULL ? texts_of_lines(lines) : NULL;
}

/* One that does not build has been refused before any student's case was run. */
static bool check_reference(Program *program, GError **error) {
    const Exercise *exercise = program->exercise;
    const Workspace *workspace = program->workspace;
    Build *build = &program->build;
    g_autoptr(Runner) memcheck =
        workspace->tools->valgrind != NULL ? runner_start(workspace, RUN_MEMCHECK) : NULL;

    if (!build_compile(workspace, exercise, (Recipe){.stem = exercise->name}, build, error) ||
        (build->refusal == NULL && !build_link(workspace, exercise, false, build, error))) {
        return false;
    }
    if (build->refusal != NULL) {
        return true;
    }

    program->cases = exercise->kind->cases(program, error);
    return program->cases != NULL && exercise->kind->run_cases(program, error) &&
           program_guard_stack(program, NULL, error) &&
           program_check_memory(program, (MemoryCheck){memcheck, &(GMutex){0}}, error);
}

static bool add_faults(GPtrArray *faults, const Grading *grading, const Exercise *exercise,
                       GError **error) {
    g_autoptr(Submission) files = submission_of_solution(exercise);
    g_autoptr(Workspace) workspace = workspace_new(grading->tools, exercise->course, files, error);
    if (workspace == NULL) {
        return false;
    }

    workspace->is_the_courses = true;
    g_autoptr(Runner) runner = runner_start(workspace, RUN_NATIVE);
    Program program = {.grading = grading,
                       .workspace = workspace,
                       .exercise = exercise,
                       .runner = runner,
                       .course_faults = faults,
                       .is_reference = true};
    bool is_checked = check_reference(&program, error);

    g_clear_pointer(&program.cases, g_ptr_array_unref);
    build_clear(&program.build);
    return is_checked;
}

GPtrArray *course_faults_find(const Grading *grading, const Exercise *exercise, GError **error) {
    g_autoptr(GPtrArray) faults = course_faults_known(grading, exercise);
    if (faults != NULL) {
        return g_steal_pointer(&faults);
    }

    faults = texts_new();
    if (exercise->has_main && exercise_gives_code(exercise) &&
        exercise_solution_file(exercise) != NULL && !add_faults(faults, grading, exercise, error)) {
        return NULL;
    }

    g_autofree char *name = cache_name(exercise);
    g_autofree char *lines = text_joined(faults, "\n");
    g_autoptr(GBytes) bytes = g_bytes_new(lines, strlen(lines));
    object_cache_put(grading->tools->objects, name, bytes);
    return g_steal_pointer(&faults);
}
