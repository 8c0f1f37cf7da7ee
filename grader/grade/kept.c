#include "grade/kept.h"

#include "base/file.h"
#include "grade/evidence.h"
#include "grade/score.h"
#include "run/build.h"

enum { MOST_KEPT_BYTES = 64 << 20 };

/* Whoever wrote the submission, or a student's copy of the course, may have put anything there. */
bool kept_prepare_folder(const char *folder, const Course *course, const Submission *submission) {
    return !path_is_inside(folder, submission->folder) && !path_is_inside(folder, course->folder) &&
           folder_make(folder, 0700, NULL);
}

void kept_clear(Kept *kept) {
    g_free(kept->setting);
}

/* One file for each exercise of each folder, so that saving again takes no more room. */
static char *path_for(const Kept *kept, const Exercise *exercise) {
    g_autofree char *folder = g_canonicalize_filename(kept->submission->folder, NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, folder, -1);
    return g_strdup_printf("%s/%s-%s", kept->folder, name, exercise->name);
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

static char *fingerprint_of(const Kept *kept, const Exercise *exercise) {
    const Submission *submission = kept->submission;
    const char *own = submission_file(submission, exercise->name)->name;
    bool takes_all = files_may_be_joined(submission);

    GString *all = g_string_new(kept->setting);
    g_string_append_printf(all, "%s\n%s\n%s\n%d\n", exercise->name, own != NULL ? own : "",
                           compile_dialect(submission), kept->with_replays);

    FOR_EACH_FILE (file, submission->sources) {
        if (takes_all || g_strcmp0(file.path, own) == 0 ||
            !is_an_exercises_file(submission, file.path)) {
            g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file.bytes);
            g_string_append_printf(all, "%s %s\n", sum, file.path);
        }
    }
    return g_string_free(all, FALSE);
}

/* A result that holds this exercise alone, or NULL. */
static Result *load(const Kept *kept, const Exercise *exercise) {
    g_autofree char *path = path_for(kept, exercise);
    g_autofree char *fingerprint = fingerprint_of(kept, exercise);
    g_autoptr(GBytes) bytes = file_read(path, MOST_KEPT_BYTES, LINKS_REFUSED, NULL);
    return bytes != NULL ? evidence_read(bytes, exercise->course, fingerprint) : NULL;
}

GPtrArray *kept_fill(const Kept *kept, Result *result) {
    GPtrArray *others = g_ptr_array_new();
    FOR_EACH (ExerciseResult, blank, result->exercises) {
        g_autoptr(Result) earlier = kept->setting != NULL ? load(kept, blank->exercise) : NULL;
        if (earlier == NULL) {
            g_ptr_array_add(others, blank);
            continue;
        }

        ExerciseResult *found = g_ptr_array_index(earlier->exercises, 0);
        ExerciseResult unused = *blank;
        *blank = *found;
        *found = unused;

        score_exercise(blank);
        if (result->environment.valgrind == NULL) {
            result->environment.valgrind = g_steal_pointer(&earlier->environment.valgrind);
        }
    }
    return others;
}

/* What does not build may be explained by another file, and is quick to grade anyway. */
static bool stands_alone(const ExerciseResult *exercise) {
    return exercise->own_versions->len == 0 &&
           (exercise->status == STATUS_PASSED || exercise->status == STATUS_FAILED ||
            exercise->status == STATUS_NOT_STARTED);
}

void kept_save(const Kept *kept, const Result *result, const GPtrArray *exercises) {
    FOR_EACH (ExerciseResult, exercise, exercises) {
        if (kept->setting == NULL || !stands_alone(exercise)) {
            continue;
        }

        g_autoptr(GPtrArray) alone = g_ptr_array_new();
        Result part = *result;
        g_ptr_array_add(alone, exercise);
        part.exercises = alone;

        g_autofree char *path = path_for(kept, exercise->exercise);
        g_autofree char *fingerprint = fingerprint_of(kept, exercise->exercise);
        g_autoptr(GBytes) bytes = evidence_write(&part, fingerprint);
        g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
                                 (gssize)g_bytes_get_size(bytes), G_FILE_SET_CONTENTS_NONE, 0600,
                                 NULL);
    }
}
