/* Each exercise has a thread. Valgrind starts first, and is ready by the time they need it. */
#include "grade/grade.h"

#include "base/parallel.h"
#include "base/text.h"
#include "grade/exercise.h"
#include "grade/reuse.h"
#include "kinds/maps.h"
#include "model/result_file.h"
#include "run/machine.h"
#include "submission/names.h"

enum { MOST_SOURCE_SHOWN = 64 << 10 };

static bool is_chosen(const Grading *grading, const Exercise *exercise) {
    if (grading->only != NULL && !texts_hold(grading->only, exercise->name)) {
        return false;
    }
    if (grading->scenarios == NULL) {
        return true;
    }

    /* One that runs on no scenario is graded beside them only if it is named. */
    return maps_of(exercise) != NULL ? scenarios_run(grading->scenarios, exercise)
                                     : grading->only != NULL;
}

static void choose_work(const Grading *grading, const Submission *submission, Result *result) {
    const Course *course = grading->course;
    FOR_EACH (Exercise, exercise, course->exercises) {
        if (is_chosen(grading, exercise)) {
            result_add_exercise(result, exercise);
        } else {
            texts_add(result->left_out, "%s", exercise->name);
        }
    }

    bool wants_quiz =
        grading->only != NULL ? texts_hold(grading->only, QUIZ_NAME) : grading->scenarios == NULL;
    if (course->questions->len > 0 && wants_quiz) {
        quiz_mark(result, submission);
    }
    if (course->questions->len > 0 && !result->quiz.marked) {
        texts_add(result->left_out, "quiz");
    }
    if (result->quiz.included && !course->has_key && course->has_reference) {
        texts_add(result->warnings, "the course's reference/answers.yaml is missing or closed to "
                                    "you, so the quiz was not marked");
    }
    if (grading->scenarios != NULL) {
        texts_add(result->left_out, "other scenarios");
    }
    if (course->withheld_scenarios > 0) {
        texts_add(result->left_out, "hidden scenarios");
    }
    bool lacks_tests = false;
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        lacks_tests |= exercise->exercise->withheld_tests > 0;
    }
    if (lacks_tests) {
        texts_add(result->left_out, "hidden tests");
    }
    if (grading->tools->valgrind == NULL) {
        texts_add(result->left_out, "memory");
    }
}

static bool grade_one(void *result, void *shared, GError **error) {
    return exercise_grade(shared, result, error);
}

static void show_progress(void *result G_GNUC_UNUSED, int done, void *data) {
    const SharedTools *shared = data;
    if (shared->grading->progress != NULL) {
        shared->grading->progress(done, shared->exercise_count, -1);
    }
}

static bool has_code_to_run(const GPtrArray *exercises, const Submission *submission) {
    FOR_EACH (ExerciseResult, exercise, exercises) {
        if (submission_file(submission, exercise->exercise->name)->bytes != NULL) {
            return true;
        }
    }
    return false;
}

static bool grade_code(const Grading *grading, const Submission *submission, Result *result,
                       const GPtrArray *exercises, GError **error) {
    g_autoptr(Workspace) workspace =
        workspace_new(grading->tools, grading->course, submission, error);
    if (workspace == NULL) {
        return false;
    }

    bool needs_memcheck =
        grading->tools->valgrind != NULL && has_code_to_run(exercises, submission);
    g_autoptr(Runner) memcheck = needs_memcheck ? runner_start(workspace, RUN_MEMCHECK) : NULL;

    int workers = MAX(machine_most_workers() / (grading->others + 1), 1);
    g_autoptr(GAsyncQueue) processors = g_async_queue_new_full((GDestroyNotify)runner_stop);
    for (int i = 0; i < MIN(MIN(MAX(grading->jobs, 1), workers), (int)exercises->len); i++) {
        g_async_queue_push(processors, runner_start(workspace, RUN_NATIVE));
    }

    g_autoptr(Solver) reference = grading->replays ? solver_new(grading, NULL, error) : NULL;
    if (grading->replays && reference == NULL) {
        return false;
    }

    SharedTools shared = {.reference = reference,
                          .grading = grading,
                          .workspace = workspace,
                          .processors = processors,
                          .memcheck = memcheck,
                          .exercise_count = (int)exercises->len};

    show_progress(NULL, 0, &shared);
    g_mutex_init(&shared.memcheck_lock);
    g_mutex_init(&shared.reference_lock);

    bool graded =
        parallel_run(exercises, workers, (ParallelWork){grade_one, show_progress, &shared}, error);
    g_mutex_clear(&shared.memcheck_lock);
    g_mutex_clear(&shared.reference_lock);
    if (memcheck != NULL && runner_valgrind_version(memcheck) != NULL) {
        g_free(result->environment.valgrind);
        result->environment.valgrind = g_strdup(runner_valgrind_version(memcheck));
    }
    return graded;
}

static void keep_other_files(Result *result, GTree *files) {
    FOR_EACH_FILE (file, files) {
        size_t size = MIN(g_bytes_get_size(file.bytes), MOST_SOURCE_SHOWN);
        if (size > 0 && name_role(result->course, file.path) == NULL) {
            g_autofree char *name = text_safe_line(file.path);
            g_autofree char *text = text_safe(g_bytes_get_data(file.bytes, NULL), (gssize)size);
            json_object_set_new(result->other_files, name, json_string(text));
        }
    }
}

Result *grade_again(const Grading *grading, const Submission *submission, Result *earlier,
                    GError **error) {
    gint64 began = g_get_monotonic_time();
    const Sandbox *sandbox = grading->tools->sandbox;
    g_autofree char *name = text_safe_line(submission->folder);
    g_autoptr(Result) result = result_new(grading->course, name);

    result->staff = grading->staff;
    result->environment = (Environment){.compiler = g_strdup(grading->tools->compiler_version),
                                        .landlock_abi = sandbox->landlock_abi,
                                        .seccomp = sandbox->seccomp,
                                        .dropped_root = sandbox->drops_root};
    texts_add_all(result->ignored, submission->ignored);
    texts_add_all(result->warnings, submission->choices);
    choose_work(grading, submission, result);

    if (result->exercises->len == 0 && !result->quiz.included) {
        return fail_input(error, "nothing is left to grade: none of the chosen exercises "
                                 "runs on the chosen scenarios");
    }

    g_autoptr(GPtrArray) changed = reuse_results(grading, submission, earlier, result);
    if (changed->len > 0 && !grade_code(grading, submission, result, changed, error)) {
        return NULL;
    }
    reuse_add_fingerprints(grading, submission, changed);
    result->exercises_run = (int)changed->len;

    if (grading->replays) {
        result->other_files = json_object();
        keep_other_files(result, submission->sources);
        keep_other_files(result, submission->misnamed);
    }

    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        GBytes *source = submission_file(submission, exercise->exercise->name)->bytes;
        if (grading->replays && exercise->source == NULL && source != NULL &&
            g_bytes_get_size(source) > 0) {
            exercise->source = text_safe(g_bytes_get_data(source, NULL),
                                         (gssize)MIN(g_bytes_get_size(source), MOST_SOURCE_SHOWN));
        }

        if (exercise->dropped_check != NULL) {
            texts_add(result->warnings, "%s", exercise->dropped_check);
        }
        FOR_EACH (char, used, exercise->own_versions) {
            texts_add(result->warnings,
                      "%s ran with your own %s.c, as there is no reference for that here. A "
                      "mistake there shows in both",
                      exercise->exercise->name, used);
        }
    }

    result->seconds = (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC;
    return g_steal_pointer(&result);
}

Result *grade_submission(const Grading *grading, const Submission *submission, GError **error) {
    g_autofree char *cache = cache_path(grading, submission);
    g_autoptr(Result) earlier =
        cache != NULL ? result_load(grading->course, cache, RESULT_WHOLE) : NULL;

    Result *result = grade_again(grading, submission, earlier, error);
    if (cache != NULL && result != NULL && result->exercises_run > 0) {
        cache_save(cache, result, earlier);
    }
    return result;
}
