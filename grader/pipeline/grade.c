/* Each exercise has a thread. Valgrind starts first, and is ready by the time they need it. */
#include "base/each.h"
#include "base/text.h"
#include "pipeline/exercise.h"

typedef struct {
    Shared *shared;
    ExerciseResult *result;
    GAsyncQueue *finished;
    GThread *thread;
    GError *error;
} Task;

static bool is_chosen(const Grading *grading, ExerciseId exercise) {
    if (grading->only != 0 && (grading->only & BIT(exercise)) == 0) {
        return false;
    }
    if (grading->scenarios == NULL || !exercise_is_search(exercise)) {
        return grading->scenarios == NULL || grading->only != 0;
    }
    bool runs = false;
    FOR_EACH (Scenario, scenario, grading->scenarios) {
        runs |= (scenario->searches & BIT(exercise)) != 0;
    }
    return runs;
}

static void leave_out(Result *result, const char *what) {
    g_ptr_array_add(result->left_out, g_strdup(what));
}

static void choose_work(const Grading *grading, const Submission *submission, Result *result) {
    const Course *course = grading->course;
    FOR_EACH (Exercise, exercise, course->exercises) {
        if (is_chosen(grading, exercise->id)) {
            result_add_exercise(result, exercise);
        } else {
            leave_out(result, EXERCISE_NAMES[exercise->id]);
        }
    }
    bool everything = grading->only == 0 && grading->scenarios == NULL;
    if (course->questions->len > 0 && (everything || (grading->only & ONLY_QUIZ) != 0)) {
        quiz_mark(result, submission);
    }
    if (course->questions->len > 0 && !result->quiz.marked) {
        leave_out(result, "quiz");
    }
    if (result->quiz.included && !course->has_key && course->has_reference) {
        g_ptr_array_add(result->warnings, g_strdup("the course's reference/answers.yaml is missing "
                                                   "or closed to you, so the quiz was not marked"));
    }
    if (grading->scenarios != NULL) {
        leave_out(result, "other scenarios");
    }
    if (course->withheld_scenarios > 0) {
        leave_out(result, "hidden scenarios");
    }
    if (grading->tools->valgrind == NULL) {
        leave_out(result, "memory");
    }
}

static void *run_task(void *data) {
    Task *task = data;
    exercise_grade(task->shared, task->result, &task->error);
    g_async_queue_push(task->finished, task);
    return NULL;
}

static bool grade_exercises(Shared *shared, Result *result, GError **error) {
    const Grading *grading = shared->grading;
    int count = (int)result->exercises->len;
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    Task tasks[EXERCISE_COUNT];
    for (int i = 0; i < count; i++) {
        tasks[i] = (Task){shared, g_ptr_array_index(result->exercises, i), finished, NULL, NULL};
        tasks[i].thread = g_thread_new("exercise", run_task, &tasks[i]);
    }
    bool graded = true;
    for (int done = 0; done < count; done++) {
        if (grading->progress != NULL) {
            grading->progress(done, count);
        }
        Task *task = g_async_queue_pop(finished);
        g_thread_join(task->thread);
        if (task->error != NULL) {
            g_propagate_error(graded ? error : NULL, task->error);
            graded = false;
        }
    }
    if (grading->progress != NULL) {
        grading->progress(count, count);
    }
    return graded;
}

static bool has_code_to_run(const Result *result, const Submission *submission) {
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        if (submission->exercises[exercise->exercise->id].bytes != NULL) {
            return true;
        }
    }
    return false;
}

static bool grade_code(const Grading *grading, const Submission *submission, Result *result,
                       GError **error) {
    g_autoptr(Workspace) workspace =
        workspace_new(grading->tools, grading->course, submission, error);
    g_autoptr(Runner) memcheck = NULL;
    if (workspace == NULL ||
        (grading->tools->valgrind != NULL && has_code_to_run(result, submission) &&
         (memcheck = runner_start(workspace, RUN_MEMCHECK, error)) == NULL)) {
        return false;
    }
    g_autoptr(GAsyncQueue) processors = g_async_queue_new();
    for (int i = 0; i < MAX(grading->jobs, 1); i++) {
        g_async_queue_push(processors, processors);
    }
    Shared shared = {
        .grading = grading, .workspace = workspace, .processors = processors, .memcheck = memcheck};
    g_mutex_init(&shared.memcheck_lock);
    bool graded = grade_exercises(&shared, result, error);
    g_mutex_clear(&shared.memcheck_lock);
    if (memcheck != NULL) {
        result->environment.valgrind = g_strdup(runner_valgrind_version(memcheck));
    }
    return graded;
}

Result *grade_submission(const Grading *grading, const Submission *submission, GError **error) {
    gint64 began = g_get_monotonic_time();
    const Sandbox *sandbox = grading->tools->sandbox;
    g_autofree char *name = text_safe_line(submission->folder);
    g_autoptr(Result) result = result_new(grading->course, name);
    result->staff = grading->staff;
    result->environment = (Environment){.compiler = g_strdup(grading->tools->compiler_version),
                                        .landlock_abi = sandbox->landlock_abi,
                                        .seccomp = sandbox->seccomp,
                                        .dropped_root = sandbox->drops_root};
    FOR_EACH (char, note, submission->ignored) {
        g_ptr_array_add(result->ignored, g_strdup(note));
    }
    choose_work(grading, submission, result);
    if (result->exercises->len == 0 && !result->quiz.included) {
        error_set(error, ERROR_INPUT,
                  "nothing is left to grade: none of the chosen exercises "
                  "runs on the chosen scenarios");
        return NULL;
    }
    if (!grade_code(grading, submission, result, error) ||
        !result_film_reference(result, grading, error)) {
        return NULL;
    }
    result->seconds = (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC;
    return g_steal_pointer(&result);
}
