#include "pipeline/batch.h"

#include "base/each.h"
#include "base/file.h"
#include "intake/handin.h"
#include "intake/overrides.h"
#include "pipeline/store.h"
#include "report/class_report.h"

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

static bool save_text(const Store *store, const char *name, char *text, GError **error) {
    g_autofree char *owned = text;
    return store_save_file(store, name, owned, strlen(owned), error);
}

static bool write_class_files(const Batch *batch, Store *store, ClassReport *report,
                              GError **error) {
    if (batch->filling != NULL) {
        g_autoptr(GString) filled = gradebook_fill(batch->filling, batch->class, report->rows,
                                                   report->max_score, report->gradebook);
        if (!store_save_file(store, "gradebook.csv", filled->str, filled->len, error)) {
            return false;
        }
    } else if (store_has_file(store, "gradebook.csv")) {
        notes_add(report->remarks,
                  "gradebook.csv is from an earlier run. Give --gradebook to fill it again");
    }
    return save_text(store, "grades.csv", render_grades(report), error) &&
           save_text(store, "summary.txt", render_summary(report, true), error) &&
           save_text(store, "summary.html", render_summary_page(report), error) &&
           store_save_state(store, report->rows, error);
}

static bool has_times(const GPtrArray *rows) {
    bool any = false;
    FOR_EACH (Row, row, rows) {
        any |= row->handin->time != 0;
    }
    return any;
}

bool batch_run(const Batch *batch, BatchOutcome *outcome, GError **error) {
    g_autoptr(GPtrArray) rows = rows_new(batch->class);
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) gradebook = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Store) store = store_open(batch->out, error);
    g_autofree char *path = store != NULL ? store_overrides_path(store, batch->overrides) : NULL;
    g_autoptr(GPtrArray) overrides =
        path != NULL ? overrides_apply(path, rows, remarks, error) : NULL;
    if (store == NULL || (path != NULL && overrides == NULL) ||
        !store_save_state(store, NULL, error)) {
        return false;
    }
    if (batch->overrides != NULL && store_has_file(store, "overrides.yaml") &&
        !path_is_inside(path, batch->out)) {
        notes_add(remarks, "overrides.yaml in the folder of results was not used, because "
                           "--overrides names another");
    }
    FOR_EACH (Row, row, rows) {
        row_choose_handin(row, batch->deadline);
    }
    if (batch->deadline.due != 0 && !has_times(rows)) {
        notes_add(
            remarks,
            "--due had no effect, because this download does not say when work was handed in");
    }
    if (!grade_rows(batch, store, rows, error)) {
        return false;
    }
    FOR_EACH (Row, row, rows) {
        row_settle_score(row, batch->deadline);
        if (row->status == ROW_OVERRIDDEN && row->score > grading_max_score(&batch->grading)) {
            notes_add(remarks, "the override gives %s more than the maximum", row->student->label);
        }
        outcome->errors += row->status == ROW_ERROR;
        outcome->unreadable += row->status == ROW_UNREADABLE;
    }
    store_recall_scores(store, rows, remarks);
    ClassReport report = {batch->grading.course,
                          batch->class,
                          rows,
                          grading_max_score(&batch->grading),
                          remarks,
                          gradebook};
    bool written = write_class_files(batch, store, &report, error);
    outcome->summary = render_summary(&report, false);
    return written;
}
