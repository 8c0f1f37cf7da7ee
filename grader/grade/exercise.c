#include "grade/exercise.h"

#include "base/c_source.h"
#include "base/text.h"
#include "experiment/guard.h"
#include "experiment/strength.h"
#include "experiment/trial.h"
#include "grade/score.h"
#include "grade/steps.h"
#include "grade/tally.h"
#include "kinds/kind.h"
#include "run/link.h"
#include "run/machine.h"

#include <string.h>

static Finding *conclude(Program *program, Status status, const char *id) {
    Finding *finding =
        exercise_result_add_finding(program->result, id, program->exercise->first_criterion);
    finding->charge =
        (Charge){.points = exercise_result_max_score(program->result), .is_fixed = true};
    program->result->status = status;
    return finding;
}

static void conclude_unbuilt(Program *program) {
    Build *build = &program->build;
    build_name_cause(program->workspace, program->exercise, build);

    bool too_large = g_str_equal(build->refusal, "memory-limit");
    Finding *finding =
        conclude(program, too_large ? STATUS_FAILED : STATUS_NOT_COMPILED, build->refusal);
    finding->detail = g_steal_pointer(&build->detail);
    finding->excerpt = g_steal_pointer(&build->excerpt);
    finding_set_place(finding, program->workspace->submission, &build->place);
}

/* The linker leaves names open for the harness to fill, so a missing one shows only on loading. */
static bool check_loaded(Program *program, GError **error) {
    static const char lead[] = "undefined symbol: ";
    const Build *build = &program->build;
    FOR_EACH (Case, run, program->cases) {
        if (run->trace == NULL || run->trace->ending != END_NOT_LOADED) {
            continue;
        }

        const char *name = strstr(run->trace->detail, lead);
        if (name == NULL) {
            return fail_system(error, "the harness cannot load what was compiled: %s",
                               run->trace->detail);
        }

        name += strlen(lead);
        if (texts_hold(build->object->needed, name) || build->own_versions != NULL) {
            return build_refuse_undefined(&program->build, name);
        }
        return fail_input(
            error,
            "the course's suite or reference for %s uses %s, which nothing defines. A function "
            "that students write must be declared in exercises/include/%s.h",
            program->exercise->name, name, program->exercise->name);
    }
    return true;
}

/* Leaves `cases` NULL if there is nothing to run. */
static bool build_and_run(SharedTools *shared G_GNUC_UNUSED, Program *program, GError **error) {
    const Exercise *exercise = program->exercise;
    const SubmittedFile *file =
        submission_file(program->workspace->submission, program->exercise->name);
    Build *build = &program->build;

    if (file->name == NULL) {
        conclude(program, STATUS_MISSING, "file-missing")->detail =
            g_strdup_printf("there is no %s", exercise->file);
        return true;
    }
    if (file->bytes == NULL) {
        conclude(program, STATUS_MISSING, "file-refused")->detail = text_safe_line(file->refusal);
        return true;
    }

    program->result->line = c_source_definition_line(file->bytes, program->exercise->functions[0]);
    if (!build_compile(program->workspace, exercise, (Recipe){.stem = exercise->name}, build,
                       error)) {
        return false;
    }

    program->result->warnings = g_steal_pointer(&build->warnings);
    if (build->refusal == NULL && submission_is_stub(program->workspace->submission, exercise)) {
        program->result->status = STATUS_NOT_STARTED;
        if (program->result->is_itemised) {
            conclude(program, STATUS_NOT_STARTED, "not-started");
        }
        return true;
    }
    if (build->refusal == NULL && !build_link(program->workspace, exercise, true, build, error)) {
        return false;
    }
    if (build->refusal == NULL) {
        texts_add_all(program->result->own_versions, build->own_versions);
        program->cases = exercise->kind->cases(program, error);
        if (program->cases == NULL || !program_run(program, program->cases, error) ||
            !check_loaded(program, error)) {
            return false;
        }
    }

    if (build->refusal != NULL) {
        g_clear_pointer(&program->cases, g_ptr_array_unref);
        conclude_unbuilt(program);
        return true;
    }
    const Kind *kind = exercise->kind;
    return (kind->review_cases == NULL || kind->review_cases(program, error)) &&
           program_guard_stack(program, NULL, error) && program_measure_growth(program, error);
}

static MemoryCheck memory_check_of(SharedTools *shared) {
    return (MemoryCheck){shared->memcheck, &shared->memcheck_lock};
}

static bool explain(SharedTools *shared, Program *program, GError **error) {
    return program_explain(program, memory_check_of(shared), error);
}

static bool try_edits(SharedTools *shared G_GNUC_UNUSED, Program *program, GError **error) {
    program->result->edits_tried = program_find_uncaught(program, program->result->uncaught, error);
    return program->result->edits_tried >= 0;
}

static bool on_a_processor(SharedTools *shared, bool (*step)(SharedTools *, Program *, GError **),
                           Program *program, GError **error) {
    program->runner = g_async_queue_pop(shared->processors);
    bool done = step(shared, program, error);

    /* A run that could not be made may have hidden a cause, and so changed the mark. */
    bool ran_all = runner_take_failure(program->runner, done ? error : NULL);
    g_async_queue_push(shared->processors, g_steal_pointer(&program->runner));
    return done && ran_all;
}

static void mark_unknown(ExerciseResult *result, unsigned criteria, const GError *cause) {
    g_autoptr(GError) told = g_error_copy(cause);
    machine_name_limits(&told);

    result->status = STATUS_ERROR;
    g_free(result->error);
    result->error = text_safe(told->message, -1);
    result->unknown |= criteria;
}

static void judge(SharedTools *shared, Program *program) {
    const Grading *grading = shared->grading;
    g_autoptr(GError) memcheck_error = NULL;
    g_autoptr(GError) explain_error = NULL;
    program_check_memory(program, memory_check_of(shared), &memcheck_error);

    ExerciseResult *result = program->result;
    tally_cases(result, program->cases, grading->staff);
    bool has_news = result->status == STATUS_FAILED || result->growth > MOST_GROWTH;
    score_exercise(result); /* The finding on hidden cases says what they cost. */

    if (has_news && !on_a_processor(shared, explain, program, &explain_error)) {
        mark_unknown(result, ~0U, explain_error);
    }
    /* The built-in exercises' cases are tested with pathgrade itself. */
    bool wants_edits = grading->tries_edits && !has_news && !program->exercise->is_preset;
    if (wants_edits && !on_a_processor(shared, try_edits, program, &explain_error)) {
        mark_unknown(result, ~0U, explain_error);
    }
    if (memcheck_error != NULL) {
        mark_unknown(program->result, BIT(CRITERION_MEMORY), memcheck_error);
    }
}

bool exercise_grade(SharedTools *shared, ExerciseResult *result, GError **error) {
    Workspace workspace = *shared->workspace;
    workspace.limits = result->exercise->limits;
    g_autoptr(GHashTable) examples =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)case_unref);
    Program program = {.grading = shared->grading,
                       .examples = examples,
                       .workspace = &workspace,
                       .result = result,
                       .exercise = result->exercise};
    const char *name = submission_file(shared->workspace->submission, program.exercise->name)->name;

    result->file = g_strdup(name);
    score_begin(result, shared->grading->tools->valgrind != NULL);

    g_autoptr(GError) cause = NULL;
    if (!on_a_processor(shared, build_and_run, &program, &cause)) {
        mark_unknown(result, ~0U, cause);
    } else if (program.cases != NULL) {
        judge(shared, &program);
    }
    score_exercise(result);
    bool recorded = true;
    if (shared->reference != NULL && program.exercise->kind->record != NULL) {
        g_mutex_lock(&shared->reference_lock);
        recorded = program.exercise->kind->record(&program, shared->reference, error);
        g_mutex_unlock(&shared->reference_lock);
    }

    g_clear_pointer(&program.cases, g_ptr_array_unref);
    g_clear_pointer(&program.watched, trial_free);
    build_clear(&program.build);
    return recorded &&
           (cause == NULL || cause->code != ERROR_INPUT || fail_input(error, "%s", cause->message));
}
