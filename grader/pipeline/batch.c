#include "pipeline/batch.h"

#include "base/each.h"
#include "base/file.h"
#include "intake/handin.h"

#include <malloc.h>
#include <string.h>

typedef struct {
    const Batch *batch;
    const Store *store;
    GPtrArray *rows;
    char *setting; /* a digest of the course, the grader and the tools */
    GMutex lock;   /* for all below */
    guint next;
    int done;
    int graded;
    gint64 began;
    GError *error;
} Work;

int grading_max_score(const Grading *grading) {
    const Course *course = grading->course;
    int most = course->has_key ? course->quiz_points : 0;
    FOR_EACH (Exercise, exercise, course->exercises) {
        most += exercise_points(exercise) -
                (grading->tools->valgrind != NULL ? 0 : exercise->points[CRITERION_MEMORY]);
    }
    return most;
}

static char *digest_setting(const Grading *grading, GError **error) {
    g_autoptr(GBytes) program = file_read("/proc/self/exe", G_MAXINT, LINKS_FOLLOWED, error);
    if (program == NULL) {
        return NULL;
    }
    g_autofree char *grader = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, program);
    g_autofree char *course = course_digest(grading->course);
    return g_strdup_printf("%s\n%s\n%s\n%d %d\n", grader, course, grading->tools->compiler_version,
                           grading->tools->valgrind != NULL, grading->staff);
}

static char *fingerprint_of(const Work *work, const Submission *submission,
                            const GPtrArray *notes) {
    g_autofree char *sums = submission_checksums(submission);
    g_autoptr(GString) all = g_string_new(work->setting);
    g_string_append_printf(all, "%s\n%s", submission->folder, sums);
    for (int id = 0; id <= EXERCISE_COUNT; id++) {
        const SubmittedFile *file =
            id < EXERCISE_COUNT ? &submission->exercises[id] : &submission->answers;
        g_string_append_printf(all, "%s\n", file->refusal != NULL ? file->refusal : "");
    }
    FOR_EACH (char, note, notes) {
        g_string_append_printf(all, "%s\n", note);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
}

static bool holds_nothing(const Submission *submission) {
    bool any = submission->answers.name != NULL;
    for (int id = 0; id < EXERCISE_COUNT; id++) {
        any |= submission->exercises[id].name != NULL;
    }
    return !any;
}

static void spoil(const Work *work, Row *row, RowStatus status, const GError *cause) {
    row->status = status;
    notes_add(row->notes, "%s", cause->message);
    store_forget_student(work->store, row->student->key);
}

static bool grade_afresh(const Work *work, Row *row, const Submission *submission,
                         const char *fingerprint, GError **error) {
    Grading grading = work->batch->grading;
    grading.jobs = 1;
    grading.films = true;
    g_autoptr(GError) cause = NULL;
    g_autoptr(Result) result = grade_submission(&grading, submission, &cause);
    if (result == NULL && cause->code == ERROR_INPUT) {
        return fail_input(error, "%s", cause->message); /* The course is at fault, for everyone. */
    }
    if (result == NULL) {
        spoil(work, row, ROW_ERROR, cause);
        return true;
    }
    /* The student is told which files were taken, too. */
    FOR_EACH (char, note, row->notes) {
        if (!g_ptr_array_find_with_equal_func(result->ignored, note, g_str_equal, NULL)) {
            g_ptr_array_add(result->warnings, g_strdup(note));
        }
    }
    FOR_EACH (char, warning, work->batch->warnings) {
        g_ptr_array_add(result->warnings, g_strdup(warning));
    }
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        if (exercise->error != NULL && row->status != ROW_ERROR) {
            row->status = ROW_ERROR;
            notes_add(row->notes, "%s: %s", EXERCISE_NAMES[exercise->exercise->id],
                      exercise->error);
        }
    }
    row->mark = mark_from_result(result, fingerprint);
    return store_save_student(work->store, row->student->key, submission, result,
                              row->status == ROW_ERROR ? NULL : row->mark, error);
}

static bool grade_row(const Work *work, Row *row, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(Submission) submission =
        handin_submission(row->handin, row->student->label, row->notes, &cause);
    if (submission == NULL) {
        spoil(work, row, cause->code == ERROR_INPUT ? ROW_UNREADABLE : ROW_ERROR, cause);
        return true;
    }
    g_autofree char *fingerprint = fingerprint_of(work, submission, row->notes);
    row->mark = store_load_mark(work->store, row->student->key, fingerprint);
    row->reused = row->mark != NULL;
    if (!row->reused && !grade_afresh(work, row, submission, fingerprint, error)) {
        return false;
    }
    if (row->status != ROW_ERROR && holds_nothing(submission)) {
        row->status = ROW_EMPTY;
        notes_add(row->notes, "no file is named as an exercise or as the answers");
    } else if (row->status != ROW_ERROR && row->mark->provisional) {
        row->status = ROW_PROVISIONAL;
    }
    return true;
}

/* Records the row that is finished, and returns the next, or NULL. */
static Row *trade_row(Work *work, const Row *finished, GError *error) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&work->lock);
    (void)locker;
    int total = (int)work->rows->len;
    if (error != NULL) {
        g_propagate_error(work->error == NULL ? &work->error : NULL, error);
    }
    work->done += finished != NULL;
    work->graded += finished != NULL && !finished->reused;
    if (work->batch->progress != NULL && work->error == NULL) {
        gint64 spent = (g_get_monotonic_time() - work->began) * (total - work->done);
        work->batch->progress(work->done, total,
                              work->graded > 0 ? (int)(spent / work->graded / G_USEC_PER_SEC) : -1);
    }
    return work->error == NULL && work->next < work->rows->len
               ? g_ptr_array_index(work->rows, work->next++)
               : NULL;
}

static void *work_through_rows(void *data) {
    for (Row *row = trade_row(data, NULL, NULL); row != NULL;) {
        GError *error = NULL;
        grade_row(data, row, &error);
        /* Or the marks that are kept would pin every student's freed pages. */
        if (!row->reused) {
            malloc_trim(0);
        }
        row = trade_row(data, row, error);
    }
    return NULL;
}

static bool grade_rows(const Batch *batch, const Store *store, GPtrArray *rows, GError **error) {
    g_autofree char *setting = digest_setting(&batch->grading, error);
    if (setting == NULL) {
        return false;
    }
    Work work = {.batch = batch,
                 .store = store,
                 .rows = rows,
                 .setting = setting,
                 .began = g_get_monotonic_time()};
    /* Left to tune itself, malloc lets each thread's arena stay as large as it ever was. */
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 2 << 20);
    /* Under a sanitizer the first trim sets up libc's malloc, and threads must not race to it. */
    malloc_trim(0);
    g_mutex_init(&work.lock);
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    while ((int)threads->len < MIN(batch->grading.jobs, (int)rows->len)) {
        g_ptr_array_add(threads, g_thread_new("batch", work_through_rows, &work));
    }
    FOR_EACH (GThread, thread, threads) {
        g_thread_join(thread);
    }
    g_mutex_clear(&work.lock);
    if (work.error != NULL) {
        g_propagate_error(error, work.error);
    }
    return work.error == NULL;
}

bool batch_run(const Batch *batch, const Terms *terms, Outcome *outcome, GError **error) {
    g_autoptr(Roll) roll = roll_open(terms, error);
    if (roll == NULL) {
        return false;
    }
    for (guint i = roll->rows->len; i-- > 0;) {
        if (!shard_holds(batch->shard, ((const Row *)g_ptr_array_index(roll->rows, i))->student)) {
            g_ptr_array_remove_index(roll->rows, i);
        }
    }
    if (!grade_rows(batch, roll->store, roll->rows, error)) {
        return false;
    }
    if (batch->shard.count == 0) {
        return roll_finish(roll, outcome, error);
    }
    g_autofree char *share = share_text(batch->shard, roll, batch->grading.tools->compiler_version);
    notes_add(roll->remarks, "this is share %d of %d. \"pathgrade merge\" joins them",
              batch->shard.index, batch->shard.count);
    return roll_finish(roll, outcome, error) && store_save_share(roll->store, share, error);
}
