#include "grade/reuse.h"

#include "base/each.h"
#include "base/file.h"
#include "mark/mark.h"
#include "model/result_file.h"
#include "run/build.h"

char *grading_digest(const Grading *grading, GError **error) {
    g_autoptr(GBytes) program = file_read("/proc/self/exe", G_MAXINT, LINKS_FOLLOWED, error);
    if (program == NULL) {
        return NULL;
    }

    g_autofree char *grader = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, program);
    g_autofree char *course = course_digest_of_code(grading->course);
    return g_strdup_printf("%s\n%s\n%s\n%d %d %d\n", grader, course,
                           grading->tools->compiler_version, grading->tools->valgrind != NULL,
                           grading->staff, grading->no_explain);
}

/* Whether a file may take in another exercise's: it includes something that is plainly no header.
 */
static bool files_may_be_joined(const Submission *submission) {
    g_autoptr(GRegex) other = g_regex_new("#\\s*(?:include|embed)(?!\\s*[\"<][^\">\\n]*\\.h[\">])",
                                          G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    FOR_EACH_FILE (file, submission->sources) {
        size_t size = 0;
        const char *text = g_bytes_get_data(file.bytes, &size);
        if (size > 0 && g_regex_match_full(other, text, (gssize)size, 0, 0, NULL, NULL)) {
            return true;
        }
    }
    return false;
}

static bool is_an_exercises_file(const Submission *submission, const char *path) {
    GHashTableIter files;
    const SubmittedFile *file = NULL;
    g_hash_table_iter_init(&files, submission->files);

    while (g_hash_table_iter_next(&files, NULL, (void **)&file)) {
        if (g_strcmp0(file->name, path) == 0) {
            return true;
        }
    }
    return false;
}

static void add_sources(GString *all, const Submission *submission, const char *own,
                        bool with_other_exercises) {
    FOR_EACH_FILE (file, submission->sources) {
        if (with_other_exercises || g_strcmp0(file.path, own) == 0 ||
            !is_an_exercises_file(submission, file.path)) {
            g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file.bytes);
            g_string_append_printf(all, "%s %s\n", sum, file.path);
        }
    }
}

/* What does not build may be explained by another exercise's file. */
static bool stands_alone(const ExerciseResult *graded, const Submission *submission) {
    bool was_built = graded->status == STATUS_PASSED || graded->status == STATUS_FAILED ||
                     graded->status == STATUS_NOT_STARTED;
    return was_built && graded->exercise->files == NULL && graded->own_versions->len == 0 &&
           !files_may_be_joined(submission);
}

static char *fingerprint_of(const Grading *grading, const Submission *submission,
                            const ExerciseResult *graded) {
    const char *name = graded->exercise->name;
    const SubmittedFile *own = submission_file(submission, name);

    g_autoptr(GString) all = g_string_new(grading->digest);
    g_string_append_printf(all, "%s\n%s\n%s\n%s\n%d\n", name, own->name != NULL ? own->name : "",
                           own->refusal != NULL ? own->refusal : "", compile_dialect(submission),
                           grading->replays);
    add_sources(all, submission, own->name, !stands_alone(graded, submission));
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
}

/* A run on a few chosen scenarios is neither kept nor spared. */
static bool may_reuse(const Grading *grading) {
    return grading->digest != NULL && grading->scenarios == NULL;
}

GPtrArray *reuse_results(const Grading *grading, const Submission *submission, Result *earlier,
                         Result *result) {
    GPtrArray *blanks = g_ptr_array_new();

    FOR_EACH (ExerciseResult, blank, result->exercises) {
        ExerciseResult *found = earlier != NULL && may_reuse(grading)
                                    ? result_find_exercise(earlier, blank->exercise)
                                    : NULL;
        g_autofree char *fingerprint =
            found != NULL ? fingerprint_of(grading, submission, found) : NULL;
        if (found == NULL || g_strcmp0(found->fingerprint, fingerprint) != 0) {
            g_ptr_array_add(blanks, blank);
            continue;
        }

        ExerciseResult unused = *blank;
        *blank = *found;
        *found = unused;
        mark_exercise(blank);

        if (result->environment.valgrind == NULL) {
            result->environment.valgrind = g_strdup(earlier->environment.valgrind);
        }
    }
    return blanks;
}

void reuse_add_fingerprints(const Grading *grading, const Submission *submission,
                            const GPtrArray *exercises) {
    FOR_EACH (ExerciseResult, graded, exercises) {
        if (may_reuse(grading) && graded->status != STATUS_ERROR && !graded->is_partly_explained) {
            graded->fingerprint = fingerprint_of(grading, submission, graded);
        }
    }
}

char *cache_path(const Grading *grading, const Submission *submission) {
    /* Whoever wrote the submission, or a student's copy of the course, may have put anything in it.
     */
    const char *cache = grading->keep_in;
    if (cache == NULL || !may_reuse(grading) || path_is_inside(cache, submission->folder) ||
        path_is_inside(cache, grading->course->folder) || !folder_make(cache, 0700, NULL)) {
        return NULL;
    }

    /* One file for each folder, so that saving again takes no more room. */
    g_autofree char *folder = g_canonicalize_filename(submission->folder, NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, folder, -1);
    return g_strdup_printf("%s/%s.json", cache, name);
}

void cache_save(const char *path, const Result *result, const Result *earlier) {
    g_autoptr(GPtrArray) exercises = g_ptr_array_new();
    g_ptr_array_extend(exercises, result->exercises, NULL, NULL);

    const GPtrArray *others = earlier != NULL ? earlier->exercises : NULL;
    FOR_EACH (ExerciseResult, other, others) {
        if (result_find_exercise(result, other->exercise) == NULL) {
            g_ptr_array_add(exercises, other);
        }
    }

    Result joined = *result;
    joined.exercises = exercises;
    g_autofree char *text = result_text(&joined);
    g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}
