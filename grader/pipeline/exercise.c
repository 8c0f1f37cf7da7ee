#include "pipeline/exercise.h"

#include "base/c_source.h"
#include "base/text.h"
#include "judge/score.h"

#include <string.h>

static Finding *conclude(Attempt *attempt, Status status, const char *id) {
    attempt->result->status = status;
    return exercise_result_add_finding(attempt->result, id, exercise_first_criterion(attempt->id));
}

static void conclude_unbuilt(Attempt *attempt) {
    Build *build = &attempt->build;
    bool too_large = g_str_equal(build->refusal, "memory-limit");
    Finding *finding =
        conclude(attempt, too_large ? STATUS_FAILED : STATUS_NOT_COMPILED, build->refusal);
    finding->detail = g_steal_pointer(&build->detail);
    finding->excerpt = g_steal_pointer(&build->excerpt);
    finding_set_place(finding, attempt->workspace->submission, &build->place);
}

/* The linker leaves names open for the harness to fill, so a missing one shows only on loading. */
static bool check_loaded(Attempt *attempt, GError **error) {
    static const char lead[] = "undefined symbol: ";
    const Trace *trace = ((const Case *)g_ptr_array_index(attempt->cases, 0))->trace;
    if (trace->ending != END_NOT_LOADED) {
        return true;
    }
    const char *name = strstr(trace->detail, lead);
    if (name == NULL) {
        return fail_system(error, "the harness cannot load what was compiled: %s", trace->detail);
    }
    return build_refuse(&attempt->build, "link-error",
                        "%s is used, but this file does not define it", name + strlen(lead));
}

/* Leaves `cases` NULL if there is nothing to run. */
static bool build_and_run(Attempt *attempt, GError **error) {
    const Grading *grading = attempt->grading;
    const Exercise *exercise = attempt->result->exercise;
    const SubmittedFile *file = &attempt->workspace->submission->exercises[attempt->id];
    Build *build = &attempt->build;
    if (file->bytes == NULL) {
        Finding *finding =
            conclude(attempt, STATUS_MISSING, file->name == NULL ? "file-missing" : "file-refused");
        finding->detail = file->name == NULL
                              ? g_strdup_printf("there is no %s.c", EXERCISE_NAMES[attempt->id])
                              : text_safe_line(file->refusal);
        return true;
    }
    attempt->result->line =
        c_source_definition_line(file->bytes, exercise_functions(attempt->id)[0]);
    if (!build_compile(attempt->workspace, attempt->id, build, error)) {
        return false;
    }
    attempt->result->warnings = g_steal_pointer(&build->warnings);
    if (build->refusal == NULL && c_source_is_stub(file->bytes)) {
        attempt->result->status = STATUS_NOT_STARTED;
        return true;
    }
    if (build->refusal == NULL && !build_link(attempt->workspace, exercise, build, error)) {
        return false;
    }
    if (build->refusal == NULL) {
        /* A scenario that stands alone runs twice, or state left by a call could never show. */
        bool narrowed = grading->scenarios != NULL;
        attempt->cases =
            exercise->suite != NULL
                ? cases_of_suite(exercise)
                : cases_of_scenarios(attempt->id,
                                     narrowed ? grading->scenarios : grading->course->scenarios,
                                     narrowed ? 2 : 1);
        attempt->runner = runner_start(attempt->workspace, RUN_NATIVE, error);
        if (attempt->runner == NULL || !attempt_run(attempt, attempt->cases, error) ||
            !check_loaded(attempt, error)) {
            return false;
        }
    }
    if (build->refusal != NULL) {
        g_clear_pointer(&attempt->cases, g_ptr_array_unref);
        conclude_unbuilt(attempt);
    }
    return true;
}

static bool on_a_processor(Shared *shared, bool (*step)(Attempt *, GError **), Attempt *attempt,
                           GError **error) {
    void *token = g_async_queue_pop(shared->processors);
    bool done = step(attempt, error);
    g_async_queue_push(shared->processors, token);
    return done;
}

static void mark_unknown(ExerciseResult *result, unsigned criteria, const GError *cause) {
    result->status = STATUS_ERROR;
    g_free(result->error);
    result->error = text_safe(cause->message, -1);
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if ((criteria & BIT(criterion)) != 0 && result->criteria[criterion].graded) {
            result->criteria[criterion].score = SCORE_UNKNOWN;
        }
    }
}

static void judge(Shared *shared, Attempt *attempt) {
    const Grading *grading = shared->grading;
    g_autoptr(GError) memcheck_error = NULL;
    g_autoptr(GError) explain_error = NULL;
    if (shared->memcheck != NULL) {
        g_mutex_lock(&shared->memcheck_lock);
        attempt_check_memory(attempt, shared->memcheck, &memcheck_error);
        g_mutex_unlock(&shared->memcheck_lock);
    }
    score_cases(attempt->result, attempt->cases, grading->course->all_or_nothing, grading->staff);
    if (attempt->result->status == STATUS_FAILED &&
        !on_a_processor(shared, attempt_explain, attempt, &explain_error)) {
        mark_unknown(attempt->result, 0, explain_error);
    }
    if (memcheck_error != NULL) {
        mark_unknown(attempt->result, BIT(CRITERION_MEMORY), memcheck_error);
    }
}

bool exercise_grade(Shared *shared, ExerciseResult *result, GError **error) {
    Attempt attempt = {.grading = shared->grading,
                       .workspace = shared->workspace,
                       .result = result,
                       .id = result->exercise->id};
    const char *name = shared->workspace->submission->exercises[attempt.id].name;
    result->file = g_strdup(name);
    score_begin(result, shared->grading->tools->valgrind != NULL);
    g_autoptr(GError) cause = NULL;
    if (!on_a_processor(shared, build_and_run, &attempt, &cause)) {
        mark_unknown(result, ~0U, cause);
    } else if (attempt.cases != NULL) {
        judge(shared, &attempt);
    }
    if (shared->grading->films && exercise_is_search(attempt.id)) {
        attempt_film(&attempt);
    }
    g_clear_pointer(&attempt.runner, runner_stop);
    g_clear_pointer(&attempt.cases, g_ptr_array_unref);
    build_clear(&attempt.build);
    return cause == NULL || cause->code != ERROR_INPUT || fail_input(error, "%s", cause->message);
}
