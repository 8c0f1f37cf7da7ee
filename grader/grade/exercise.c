#include "grade/exercise.h"

#include "base/c_source.h"
#include "base/text.h"
#include "experiment/guard.h"
#include "experiment/strength.h"
#include "experiment/trial.h"
#include "grade/course_faults.h"
#include "grade/steps.h"
#include "grade/tally.h"
#include "kinds/kind.h"
#include "mark/mark.h"
#include "run/link.h"
#include "run/machine.h"

#include <string.h>

static Finding *conclude(Program *program, Status status, const char *id) {
    Finding *finding =
        exercise_result_add_finding(program->result, id, program->exercise->first_criterion);
    program->result->evidence.no_work = finding->id;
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

static bool run_cases(Program *program, GError **error) {
    const Kind *kind = program->exercise->kind;
    return kind->run_cases != NULL ? kind->run_cases(program, error)
                                   : program_run(program, program->cases, error);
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
    g_autofree char *stem = g_strconcat(exercise->name, program->edited ? ".mended" : "", NULL);
    Recipe recipe = {.stem = stem, .edited = program->edited};
    if (!build_compile(program->workspace, exercise, recipe, build, error)) {
        return false;
    }

    g_free(program->result->warnings);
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
        if (program->cases == NULL || !run_cases(program, error) || !check_loaded(program, error)) {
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
           program_guard_stack(program, program->edited, error) &&
           program_measure_growth(program, error);
}

static MemoryCheck memory_check_of(SharedTools *shared) {
    return (MemoryCheck){shared->memcheck, &shared->memcheck_lock};
}

/* The mark needs no explanation, so a failure in looking for one leaves the mark as it is. */
static void explain(SharedTools *shared, Inquiry *inquiry) {
    Program *program = inquiry->program;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GTree) edited = tree_new();

    mark_exercise(program->result); /* The finding on hidden cases says what they cost. */
    bool is_whole = inquiry_explain(inquiry, memory_check_of(shared), edited, &cause);
    is_whole &= runner_take_failure(program->runner, is_whole ? &cause : NULL);

    if (!is_whole) {
        g_autofree char *why = text_safe_line(cause->message);
        g_free(program->result->dropped_check);
        program->result->dropped_check = g_strdup_printf(
            "%s is marked, but not fully explained: %s", program->exercise->name, why);
        program->result->is_partly_explained = true;
    } else if (g_tree_nnodes(edited) > 0) {
        program->mended = g_steal_pointer(&edited);
    }
}

static bool find_causes(SharedTools *shared, Program *program, GError **error) {
    g_auto(Inquiry) inquiry;
    inquiry_begin(&inquiry, program);

    /* A run that could not be made may have hidden a cause, and so changed the mark. */
    if (!inquiry_gather_evidence(&inquiry, error) || !runner_take_failure(program->runner, error)) {
        return false;
    }
    if (program->edited == NULL) {
        explain(shared, &inquiry);
    }
    return true;
}

static bool try_edits(SharedTools *shared G_GNUC_UNUSED, Program *program, GError **error) {
    program->result->edits_tried = program_find_uncaught(program, program->result->uncaught, error);
    return program->result->edits_tried >= 0;
}

static bool on_a_processor(SharedTools *shared, bool (*step)(SharedTools *, Program *, GError **),
                           Program *program, GError **error) {
    program->runner = g_async_queue_pop(shared->processors);
    bool done = step(shared, program, error);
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
    g_autoptr(GError) explain_error = NULL;

    ExerciseResult *result = program->result;
    tally_cases(result, program->cases, grading->staff);
    bool has_findings = result->status == STATUS_FAILED || result->growth > MOST_GROWTH;

    if (has_findings && !on_a_processor(shared, find_causes, program, &explain_error)) {
        mark_unknown(result, ~0U, explain_error);
    }
    /* The built-in exercises' cases are tested with pathgrade itself. */
    bool wants_edits =
        grading->tries_edits && !has_findings && !program->exercise->has_built_in_solution;
    if (wants_edits && !on_a_processor(shared, try_edits, program, &explain_error)) {
        mark_unknown(result, ~0U, explain_error);
    }
}

static bool any_misuses_memory(const GPtrArray *cases) {
    FOR_EACH (Case, run, cases) {
        if (run->symptoms[CRITERION_MEMORY] != NULL) {
            return true;
        }
    }
    return false;
}

/* `memcheck_error` is set if memory alone could not be checked. The course's own faults are looked
 * for only once the code has shown one, and the code is then checked afresh. */
static bool run_and_check(SharedTools *shared, Program *program, GError **memcheck_error,
                          GError **error) {
    if (!on_a_processor(shared, build_and_run, program, error)) {
        return false;
    }
    if (program->cases == NULL ||
        !program_check_memory(program, memory_check_of(shared), memcheck_error) ||
        program->course_faults != NULL || !any_misuses_memory(program->cases)) {
        return true;
    }

    program->course_faults = course_faults_find(shared->grading, program->exercise, memcheck_error);
    if (program->course_faults == NULL || program->course_faults->len == 0) {
        return true;
    }

    g_clear_pointer(&program->cases, g_ptr_array_unref);
    build_clear(&program->build);
    return run_and_check(shared, program, memcheck_error, error);
}

/* `cause` is set if it could not be built or run. */
static void examine(SharedTools *shared, Program *program, GError **cause) {
    ExerciseResult *result = program->result;
    g_autoptr(GError) memcheck_error = NULL;
    mark_begin(result, shared->grading->tools->valgrind != NULL);

    if (!run_and_check(shared, program, &memcheck_error, cause)) {
        mark_unknown(result, ~0U, *cause);
    } else if (program->cases != NULL) {
        judge(shared, program);
    }
    if (memcheck_error != NULL) {
        mark_unknown(result, BIT(CRITERION_MEMORY), memcheck_error);
    }
    mark_exercise(result);
}

static void program_clear(Program *program) {
    g_clear_pointer(&program->cases, g_ptr_array_unref);
    g_clear_pointer(&program->watched, trial_free);
    g_clear_pointer(&program->mended, g_tree_unref);
    g_clear_pointer(&program->course_faults, g_ptr_array_unref);
    build_clear(&program->build);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Program, program_clear)

/* The edited code is graded as the student's was, so that a marker can see how near that came. */
static void examine_mended(SharedTools *shared, const Program *original) {
    g_autoptr(GError) cause = NULL;
    g_auto(Program) program = {.grading = original->grading,
                               .workspace = original->workspace,
                               .exercise = original->exercise,
                               .edited = original->mended,
                               .course_faults =
                                   course_faults_known(original->grading, original->exercise),
                               .result = exercise_result_new(original->exercise)};

    original->result->mended = program.result;
    examine(shared, &program, &cause);
}

bool exercise_grade(SharedTools *shared, ExerciseResult *result, GError **error) {
    Workspace workspace = *shared->workspace;
    workspace.limits = result->exercise->limits;
    g_autoptr(GHashTable) examples =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)case_unref);
    g_auto(Program) program = {.grading = shared->grading,
                               .examples = examples,
                               .workspace = &workspace,
                               .result = result,
                               .course_faults =
                                   course_faults_known(shared->grading, result->exercise),
                               .exercise = result->exercise};
    g_autoptr(GError) cause = NULL;

    result->file = g_strdup(submission_file(workspace.submission, program.exercise->name)->name);
    examine(shared, &program, &cause);
    if (program.mended != NULL && shared->grading->marks_mended) {
        examine_mended(shared, &program);
    }

    bool recorded = true;
    if (shared->reference != NULL && program.exercise->kind->record != NULL) {
        g_mutex_lock(&shared->reference_lock);
        recorded = program.exercise->kind->record(&program, shared->reference, error);
        g_mutex_unlock(&shared->reference_lock);
    }
    return recorded &&
           (cause == NULL || cause->code != ERROR_INPUT || fail_input(error, "%s", cause->message));
}
