#include "class/batch.h"

#include "base/file.h"
#include "base/parallel.h"
#include "submission/handin.h"

#include <malloc.h>

typedef struct {
    const Batch *batch;
    const Store *store;
    char *setting; /* a digest of the course, the grader and the tools */
    int total;
    int graded; /* afresh */
    gint64 began;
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

    g_autoptr(GPtrArray) roles = submission_roles(work->batch->grading.course);
    FOR_EACH (char, role, roles) {
        const SubmittedFile *file = submission_file(submission, role);
        g_string_append_printf(all, "%s\n", file->refusal != NULL ? file->refusal : "");
    }
    FOR_EACH (char, note, notes) {
        g_string_append_printf(all, "%s\n", note);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
}

static void spoil(const Work *work, Row *row, RowStatus status, const GError *cause) {
    row->status = status;
    texts_add(row->notes, "%s", cause->message);
    store_forget_student(work->store, row->student->key);
}

static bool grade_afresh(const Work *work, Row *row, const Submission *submission,
                         const char *fingerprint, GError **error) {
    Grading grading = work->batch->grading;
    grading.jobs = 1;
    grading.progress = NULL;
    grading.replays = true;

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
        if (!texts_hold(result->ignored, note)) {
            g_ptr_array_add(result->warnings, g_strdup(note));
        }
    }

    texts_add_all(result->warnings, work->batch->warnings);
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        if (exercise->error != NULL && row->status != ROW_ERROR) {
            row->status = ROW_ERROR;
            texts_add(row->notes, "%s: %s", exercise->exercise->name, exercise->error);
        }
    }

    row->mark = mark_from_result(result, fingerprint);
    return store_save_student(work->store, row->student->key, submission, result,
                              row->status == ROW_ERROR ? NULL : row->mark, error);
}

static bool grade_row(const Work *work, Row *row, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(Submission) submission =
        handin_submission(work->batch->grading.course, row->handin->uploads, row->notes, &cause);
    if (submission == NULL) {
        spoil(work, row, cause->code == ERROR_INPUT ? ROW_UNREADABLE : ROW_ERROR, cause);
        return true;
    }
    g_free(submission->folder);
    submission->folder = g_strdup(row->student->label);

    g_autofree char *fingerprint = fingerprint_of(work, submission, row->notes);
    row->mark = store_load_mark(work->store, row->student->key, fingerprint);
    row->reused = row->mark != NULL;
    if (!row->reused && !grade_afresh(work, row, submission, fingerprint, error)) {
        return false;
    }
    if (row->status != ROW_ERROR && g_hash_table_size(submission->files) == 0) {
        row->status = ROW_EMPTY;
        texts_add(row->notes, "no file is named as an exercise or as the answers");
    } else if (row->status != ROW_ERROR && row->mark->provisional) {
        row->status = ROW_PROVISIONAL;
    }
    return true;
}

static bool work_on_row(void *item, void *work, GError **error) {
    Row *row = item;
    bool graded = grade_row(work, row, error);

    /* Or the marks that are kept would pin every student's freed pages. */
    if (!row->reused) {
        malloc_trim(0);
    }
    return graded;
}

static void show_progress(void *row, int done, void *data) {
    Work *work = data;
    Progress *progress = work->batch->grading.progress;
    work->graded += row != NULL && !((const Row *)row)->reused;

    gint64 spent = (g_get_monotonic_time() - work->began) * (work->total - done);
    if (progress != NULL) {
        progress(done, work->total,
                 work->graded > 0 ? (int)(spent / work->graded / G_USEC_PER_SEC) : -1);
    }
}

static bool grade_rows(const Batch *batch, const Store *store, GPtrArray *rows, GError **error) {
    g_autofree char *setting = digest_setting(&batch->grading, error);
    if (setting == NULL) {
        return false;
    }

    Work work = {.batch = batch,
                 .store = store,
                 .total = (int)rows->len,
                 .setting = setting,
                 .began = g_get_monotonic_time()};

    /* Left to tune itself, malloc lets each thread's arena stay as large as it ever was. */
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 2 << 20);

    /* Under a sanitizer the first trim sets up libc's malloc, and threads must not race to it. */
    malloc_trim(0);

    show_progress(NULL, 0, &work);
    return parallel_run(rows, batch->grading.jobs,
                        (ParallelWork){work_on_row, show_progress, &work}, error);
}

bool batch_run(const Batch *batch, const ClassSettings *settings, ClassTotals *totals,
               GError **error) {
    g_autoptr(ClassList) list = class_list_open(settings, error);
    if (list == NULL) {
        return false;
    }

    for (guint i = list->rows->len; i-- > 0;) {
        if (!shard_holds(batch->shard, ((const Row *)g_ptr_array_index(list->rows, i))->student)) {
            g_ptr_array_remove_index(list->rows, i);
        }
    }

    if (!grade_rows(batch, list->store, list->rows, error)) {
        return false;
    }
    if (batch->shard.count == 0) {
        return class_list_finish(list, totals, error);
    }

    g_autofree char *share = share_text(batch->shard, list, batch->grading.tools->compiler_version);
    texts_add(list->remarks, "this is share %d of %d. \"pathgrade merge\" joins them",
              batch->shard.index, batch->shard.count);
    if (!class_list_finish(list, totals, error)) {
        return false;
    }

    bool saved = store_save_share(list->store, share, error);
    if (!saved) {
        g_clear_pointer(&totals->summary, g_free);
    }
    return saved;
}
