#include "class/batch.h"

#include "base/parallel.h"
#include "base/text.h"
#include "grade/reuse.h"
#include "run/machine.h"
#include "submission/handin.h"
#include "submission/names.h"

#include <malloc.h>
#include <string.h>

typedef struct {
    const Batch *batch;
    const Store *store;
    Grading grading; /* of one submission */
    char *prices;    /* a digest of the course, with its prices and its quiz */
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

/* One digest of the work and the grader, a space, and one of the prices. */
static char *fingerprint_of(const Work *work, const Submission *submission,
                            const GPtrArray *notes) {
    g_autoptr(GTree) files = submission_graded_files(submission);
    g_autofree char *sums = checksums_of(files);
    g_autoptr(GString) all = g_string_new(work->grading.digest);
    g_string_append_printf(all, "%s\n%s", submission->folder, sums);

    g_autoptr(GPtrArray) roles = submission_roles(work->batch->grading.course);
    FOR_EACH (char, role, roles) {
        const SubmittedFile *file = submission_file(submission, role);
        g_string_append_printf(all, "%s\n", file->refusal != NULL ? file->refusal : "");
    }
    FOR_EACH (char, note, notes) {
        g_string_append_printf(all, "%s\n", note);
    }

    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
    return g_strconcat(sum, " ", work->prices, NULL);
}

static bool is_of_same_work(const Result *earlier, const char *fingerprint) {
    return earlier != NULL && earlier->fingerprint != NULL &&
           strncmp(earlier->fingerprint, fingerprint, strcspn(fingerprint, " ")) == 0;
}

static void spoil(const Work *work, Row *row, RowStatus status, const GError *cause) {
    row->status = status;
    texts_add(row->notes, "%s", cause->message);

    /* There may be no other copy of work that was kept. */
    if (!row->student->is_kept) {
        store_forget_student(work->store, row->student->key);
    }
}

static void note_failure(Row *row, const Result *result) {
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        if (exercise->error != NULL && row->status != ROW_ERROR) {
            row->status = ROW_ERROR;
            texts_add(row->notes, "%s: %s", exercise->exercise->name, exercise->error);
        }
    }
}

/* It runs only the code that has changed since the stored result. */
static bool grade_and_save(const Work *work, Row *row, const Submission *submission,
                           const char *fingerprint, GError **error) {
    const char *key = row->student->key;
    g_autoptr(GError) cause = NULL;
    g_autoptr(Result) earlier = store_load_result(work->store, key, RESULT_WHOLE);
    g_autoptr(Result) result = grade_again(&work->grading, submission, earlier, &cause);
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
    note_failure(row, result);

    result->fingerprint = row->status != ROW_ERROR ? g_strdup(fingerprint) : NULL;
    row->freshness = is_of_same_work(earlier, fingerprint) ? MARKED_AGAIN : GRADED_NOW;
    g_autoptr(GTree) files = submission_graded_files(submission);
    row->result = store_save_student(work->store, key, result, files, error);
    return row->result != NULL;
}

static bool find_result(const Work *work, Row *row, const Submission *submission, GError **error) {
    const char *key = row->student->key;
    g_autofree char *fingerprint = fingerprint_of(work, submission, row->notes);
    g_autoptr(Result) stored = store_load_result(work->store, key, RESULT_BRIEF);
    if (stored == NULL || g_strcmp0(stored->fingerprint, fingerprint) != 0 ||
        !store_has_files(work->store, key)) {
        return grade_and_save(work, row, submission, fingerprint, error);
    }

    row->result = g_steal_pointer(&stored);
    row->freshness = UNCHANGED;
    return true;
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

static bool has_like(const Course *course, const GPtrArray *uploads, const char *name) {
    FOR_EACH (Upload, upload, uploads) {
        const char *other = path_name(upload->path);
        const char *role = name_role(course, other);
        if (name_is_archive(other) || text_same_name(other, name) ||
            (role != NULL && g_strcmp0(role, name_role(course, name)) == 0)) {
            return true;
        }
    }
    return false;
}

/* Students send one file, and then the one that they forgot. */
static void add_from_earlier_attempts(const Course *course, Row *row, GPtrArray *uploads) {
    const Handin *next = NULL;

    for (gint64 before = row->handin->time; row->student->clone == NULL; before = next->time) {
        next = NULL;
        FOR_EACH (Handin, handin, row->student->handins) {
            next = handin->time < before && (next == NULL || handin->time > next->time) ? handin
                                                                                        : next;
        }
        if (next == NULL) {
            return;
        }

        FOR_EACH (Upload, upload, next->uploads) {
            const char *name = path_name(upload->path);
            bool is_wanted = name_role(course, name) != NULL || name_has_extension(name, "h");
            if (is_wanted && !has_like(course, uploads, name)) {
                g_ptr_array_add(uploads, upload);
                texts_add(row->notes,
                          "%s is from an earlier attempt, as the one that counts lacks it", name);
            }
        }
    }
}

static bool grade_row(const Work *work, Row *row, GError **error) {
    g_autoptr(GError) cause = NULL;
    const Override *override = row->override;
    g_autoptr(GPtrArray) uploads = g_ptr_array_copy(row->handin->uploads, NULL, NULL);
    g_ptr_array_set_free_func(uploads, NULL);
    add_from_earlier_attempts(work->batch->grading.course, row, uploads);
    if (override != NULL && override->added->len > 0) {
        g_ptr_array_extend(uploads, override->added, NULL, NULL);
        texts_add(row->notes, "the staff added work that came another way");
    }

    g_autoptr(Submission) submission =
        handin_submission(work->batch->grading.course, work->batch->unpacker, uploads,
                          override != NULL ? override->declared : NULL, row->notes, &cause);
    if (submission == NULL) {
        spoil(work, row, cause->code == ERROR_INPUT ? ROW_UNREADABLE : ROW_ERROR, cause);
        return true;
    }
    g_free(submission->folder);
    submission->folder = g_strdup(row->student->label);
    if (!find_result(work, row, submission, error)) {
        return false;
    }
    if (row->status != ROW_ERROR && !holds_any_part(work->batch->grading.course, submission)) {
        row->status = ROW_EMPTY;
        texts_add(row->notes, "no file is named as an exercise or as the answers");
    } else if (row->status != ROW_ERROR && row->result->left_out->len > 0) {
        row->status = ROW_PROVISIONAL;
    }
    return true;
}

static bool work_on_row(void *item, void *work, GError **error) {
    Row *row = item;
    bool graded = grade_row(work, row, error);

    /* Or the marks that are kept would pin every student's freed pages. */
    if (row->freshness != UNCHANGED) {
        malloc_trim(0);
    }
    return graded;
}

static void show_progress(void *row, int done, void *data) {
    Work *work = data;
    Progress *progress = work->batch->grading.progress;
    work->graded += row != NULL && ((const Row *)row)->freshness != UNCHANGED;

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
                 .grading = batch->grading,
                 .began = g_get_monotonic_time()};
    work.grading.digest = setting;
    work.grading.jobs = 1;
    work.grading.others = work.jobs - 1;
    work.grading.progress = NULL;
    work.grading.replays = true;
    work.grading.marks_mended = true;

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
