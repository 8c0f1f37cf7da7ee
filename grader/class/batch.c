#include "class/batch.h"

#include "base/parallel.h"
#include "grade/evidence.h"
#include "grade/score.h"
#include "run/machine.h"
#include "submission/handin.h"

#include <malloc.h>

typedef struct {
    const Batch *batch;
    const Store *store;
    char *setting; /* a digest of the grader, the tools, and the course without prices or quiz */
    char *prices;  /* and of the course with them */
    int jobs;
    int total;
    int graded; /* afresh */
    gint64 began;
} Work;

int grading_max_score(const Grading *grading) {
    const Course *course = grading->course;
    int most = course_hand_points(course) + (course->has_key ? course->quiz_points : 0);
    FOR_EACH (Exercise, exercise, course->exercises) {
        most += exercise_points(exercise) -
                (grading->tools->valgrind != NULL ? 0 : exercise->points[CRITERION_MEMORY]);
    }
    return most;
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

static char *mark_fingerprint(const Work *work, const char *fingerprint) {
    g_autofree char *all = g_strconcat(fingerprint, work->prices, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

static bool save(const Work *work, Row *row, const Submission *submission, const Result *result,
                 const char *fingerprint, GError **error) {
    g_autofree char *with_prices = mark_fingerprint(work, fingerprint);
    row->mark = mark_from_result(result, with_prices);
    return store_save_student(work->store, row->student->key, submission, result,
                              row->status == ROW_ERROR ? NULL : row->mark, error);
}

/* An earlier run's result under today's prices and quiz, or NULL. */
static Result *mark_again(const Work *work, const Row *row, const Submission *submission,
                          const char *fingerprint) {
    g_autoptr(GBytes) evidence = store_load_evidence(work->store, row->student->key);
    const Course *course = work->batch->grading.course;
    Result *result = evidence != NULL ? evidence_read(evidence, course, fingerprint) : NULL;
    if (result == NULL) {
        return NULL;
    }

    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        score_exercise(exercise);
    }
    if (course->questions->len > 0) {
        quiz_mark(result, submission);
    }
    return result;
}

static bool grade_afresh(const Work *work, Row *row, const Submission *submission,
                         const char *fingerprint, GError **error) {
    Grading grading = work->batch->grading;
    grading.jobs = 1;
    grading.others = work->jobs - 1;
    grading.progress = NULL;
    grading.replays = true;

    g_autoptr(GError) cause = NULL;
    g_autoptr(Result) result = grade_submission(&grading, submission, &cause);
    if (result == NULL && cause->code == ERROR_INPUT) {
        return fail_input(error, "%s", cause->message); /* The course is at fault, for everyone. */
    }
    if (result == NULL) {
        machine_name_limits(&cause);
        spoil(work, row, ROW_ERROR, cause);
        return true;
    }

    /* The student is told which files were taken, too. */
    FOR_EACH (char, note, row->notes) {
        if (!texts_hold(result->ignored, note) && !texts_hold(result->warnings, note)) {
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

    if (row->status != ROW_ERROR) {
        g_autoptr(GBytes) evidence = evidence_write(result, fingerprint);
        if (!store_save_evidence(work->store, row->student->key, evidence, error)) {
            return false;
        }
    }
    return save(work, row, submission, result, fingerprint, error);
}

/* In the cheapest way that is right. */
static bool find_mark(const Work *work, Row *row, const Submission *submission, GError **error) {
    g_autofree char *fingerprint = fingerprint_of(work, submission, row->notes);
    g_autofree char *with_prices = mark_fingerprint(work, fingerprint);

    row->mark = store_load_mark(work->store, row->student->key, with_prices);
    row->reused = row->mark != NULL;
    if (row->reused) {
        return true;
    }

    g_autoptr(Result) earlier = mark_again(work, row, submission, fingerprint);
    row->marked_again = earlier != NULL;
    if (row->marked_again) {
        return save(work, row, submission, earlier, fingerprint, error);
    }
    return grade_afresh(work, row, submission, fingerprint, error);
}

/* In an assignment, the files of other assignments do not count. */
static bool holds_any_part(const Course *course, const Submission *submission) {
    const GPtrArray *parts = course->assignment != NULL ? course->assignment->parts : NULL;
    FOR_EACH (char, part, parts) {
        if (submission_file(submission, part)->name != NULL) {
            return true;
        }
    }
    return course->assignment == NULL && g_hash_table_size(submission->files) > 0;
}

static bool grade_row(const Work *work, Row *row, GError **error) {
    g_autoptr(GError) cause = NULL;
    const Override *override = row->override;
    g_autoptr(GPtrArray) uploads = g_ptr_array_copy(row->handin->uploads, NULL, NULL);
    g_ptr_array_set_free_func(uploads, NULL);
    if (override != NULL && override->added->len > 0) {
        g_ptr_array_extend(uploads, override->added, NULL, NULL);
        texts_add(row->notes, "the staff added work that came another way");
    }

    g_autoptr(Submission) submission =
        handin_submission(work->batch->grading.course, uploads,
                          override != NULL ? override->declared : NULL, row->notes, &cause);
    if (submission == NULL) {
        spoil(work, row, cause->code == ERROR_INPUT ? ROW_UNREADABLE : ROW_ERROR, cause);
        return true;
    }
    g_free(submission->folder);
    submission->folder = g_strdup(row->student->label);
    if (!find_mark(work, row, submission, error)) {
        return false;
    }
    if (row->status != ROW_ERROR && !holds_any_part(work->batch->grading.course, submission)) {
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
    g_autofree char *setting = grading_digest(&batch->grading, error);
    if (setting == NULL) {
        return false;
    }

    g_autofree char *prices = course_digest(batch->grading.course);
    Work work = {.batch = batch,
                 .prices = prices,
                 .store = store,
                 .jobs = MIN(batch->grading.jobs, machine_most_workers()),
                 .total = (int)rows->len,
                 .setting = setting,
                 .began = g_get_monotonic_time()};

    /* Left to tune itself, malloc lets each thread's arena stay as large as it ever was. */
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 2 << 20);

    /* Under a sanitizer the first trim sets up libc's malloc, and threads must not race to it. */
    malloc_trim(0);

    show_progress(NULL, 0, &work);
    return parallel_run(rows, work.jobs, (ParallelWork){work_on_row, show_progress, &work}, error);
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
