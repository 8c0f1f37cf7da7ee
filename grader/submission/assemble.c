#include "base/c_source.h"
#include "base/text.h"
#include "submission/answers_file.h"
#include "submission/names.h"
#include "submission/uploads.h"

#include <string.h>

static void submission_ignore(Submission *submission, const char *name, const char *why) {
    if (submission->ignored->len < SUBMISSION_MOST_FILES) {
        texts_add(submission->ignored, "%s: %s", name, why);
    }
}

/* A line that cannot be read may be an answer too. */
static bool holds_an_answer(const Course *course, const Upload *upload) {
    g_autoptr(GPtrArray) problems = texts_new();
    g_autoptr(Answers) answers =
        answers_parse(upload->path, upload->bytes, course->questions, problems);

    /* With no quiz in the assignment, every line is a problem. */
    return course->questions->len > 0 && (problems->len > 0 || answers_count(answers) > 0);
}

bool upload_is_started(const Course *course, const Upload *upload) {
    if (upload->bytes == NULL) {
        return false;
    }
    return name_is_answers(path_name(upload->path)) ? holds_an_answer(course, upload)
                                                    : !c_source_is_stub(upload->bytes);
}

/* Copies that differ, with nothing to choose between them, leave the role empty. */
static bool refuse_copies(const Course *course, Submission *submission, const char *role,
                          const Upload *upload) {
    const SubmittedFile *taken = submission_file(submission, role);
    if (!name_is_decorated(taken->name) || !upload_is_started(course, upload) ||
        (taken->bytes != NULL && g_bytes_equal(taken->bytes, upload->bytes))) {
        return false;
    }

    g_autofree char *why = taken->refusal != NULL
                               ? g_strdup_printf("%s. So could %s", taken->refusal, upload->path)
                               : g_strdup_printf("%s and %s could both be meant. Keep one, with "
                                                 "just the name that the course asks for",
                                                 taken->name, upload->path);
    g_autofree char *name = g_strdup(taken->name);
    g_tree_remove(submission->sources, name);
    submission_add_file(submission, role, name, NULL, why);
    return true;
}

static void add_role(const Course *course, Submission *submission, const char *role,
                     const Upload *upload) {
    const char *taken = submission_file(submission, role)->name;
    if (taken == NULL) {
        submission_add_file(submission, role, upload->path, upload->bytes, upload->refusal);
    } else if (!refuse_copies(course, submission, role, upload)) {
        g_autofree char *why = g_strdup_printf("%s was graded in its place", taken);
        submission_ignore(submission, upload->path, why);
    }
}

static void note_decorated_names(const Course *course, Submission *submission) {
    g_autoptr(GPtrArray) roles = submission_roles(course);
    FOR_EACH (char, role, roles) {
        const SubmittedFile *file = submission_file(submission, role);
        bool is_quiz = g_str_equal(role, QUIZ_NAME);
        if (file->bytes != NULL && name_is_decorated(file->name)) {
            texts_add(submission->choices, "%s was taken as %s", file->name,
                      is_quiz ? "answers.yaml" : exercises_find(course->known, role)->file);
        }
    }
}

/* The files that the course asks for, NULL-ended. Free only the array. */
static const char **files_asked_for(const Course *course) {
    GPtrArray *names = g_ptr_array_new();

    FOR_EACH (Exercise, exercise, course->exercises) {
        g_ptr_array_add(names, (char *)exercise->file);
        for (char **pattern = exercise->files; pattern != NULL && *pattern != NULL; pattern++) {
            if (!texts_hold(names, *pattern)) {
                g_ptr_array_add(names, *pattern);
            }
        }
    }
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}

static void ignore_unasked(const Course *course, Submission *submission, const char *name) {
    g_autofree const char **asked = files_asked_for(course);
    g_autofree char *nearest = text_suggestion(name, asked);
    bool is_near = g_str_has_prefix(nearest, "Did you");

    g_autofree char *why = g_strconcat("no exercise has this name, so it is not compiled",
                                       is_near ? ". " : NULL, nearest, NULL);
    submission_ignore(submission, name, why);
}

static bool add_other_source(const Course *course, Submission *submission, Upload *upload,
                             GError **error) {
    const char *why = NULL;
    if (g_tree_nnodes(submission->sources) >= SUBMISSION_MOST_FILES) {
        why = "the submission has too many files";
    } else if (strlen(path_name(upload->path)) > NAME_MAX / 2) {
        why = "its name is too long";
    } else if (!upload_load(upload, error)) {
        return false;
    } else if (upload->bytes == NULL) {
        why = upload->refusal;
    } else {
        tree_add(submission->sources, upload->path, g_bytes_ref(upload->bytes));
        if (name_has_extension(upload->path, "c") && name_taker(course, upload->path) == NULL) {
            ignore_unasked(course, submission, upload->path);
        }
    }

    if (why != NULL) {
        submission_ignore(submission, upload->path, why);
    }
    return true;
}

/* The course's copy is used, which is news only if the student has changed theirs. */
static bool note_given(const Course *course, Submission *submission, Upload *upload,
                       GError **error) {
    if (!upload_load(upload, error)) {
        return false;
    }

    FOR_EACH (Exercise, exercise, course->known) {
        GBytes *given = g_tree_lookup(exercise->given, upload->path);
        if (given != NULL && upload->bytes != NULL && g_bytes_equal(given, upload->bytes)) {
            return true;
        }
    }
    submission_ignore(submission, upload->path,
                      "the course supplies this file, and its own copy is used");
    return true;
}

/* Where no file has the exercise's own name, the first of its others stands for it. */
static void give_spare_roles(const Course *course, Submission *submission) {
    FOR_EACH (Exercise, exercise, course->known) {
        g_autoptr(GPtrArray) names = submission_files_of(submission, exercise);
        if (names->len > 0 && submission_file(submission, exercise->name)->name == NULL) {
            g_autofree char *name = g_strdup(g_ptr_array_index(names, 0));
            g_autoptr(GBytes) bytes = g_bytes_ref(g_tree_lookup(submission->sources, name));
            submission_add_file(submission, exercise->name, name, bytes, NULL);
        }
    }
}

static void note_unneeded(const Course *course, Submission *submission) {
    g_autoptr(GPtrArray) built = g_ptr_array_new();
    FOR_EACH (Exercise, exercise, course->exercises) {
        g_ptr_array_extend_and_steal(built, submission_files_of(submission, exercise));
    }

    FOR_EACH_FILE (file, submission->sources) {
        if (name_is_taken_loosely(course, file.path) && !texts_hold(built, file.path)) {
            submission_ignore(submission, file.path,
                              "the program needs nothing of it, so it is not compiled");
        }
    }
}

static bool add_upload(const Course *course, Submission *submission, Upload *upload,
                       GError **error) {
    const char *name = upload->path;
    if (name_is_given(course, name)) {
        return note_given(course, submission, upload, error);
    }
    if (name_is_near_miss(course, name)) {
        submission_ignore(submission, name, NEAR_MISS_ADVICE);
        if (upload_load(upload, NULL) && upload->bytes != NULL) {
            tree_add(submission->misnamed, name, g_bytes_ref(upload->bytes));
        }
        return true;
    }

    const char *role = name_role(course, name);
    if (role != NULL) {
        add_role(course, submission, role, upload);

        /* A built-in exercise that the course never sets. */
        const Exercise *exercise = exercises_find(course->known, role);
        if (exercise != NULL && !exercise->is_listed && course->assignments->len == 0) {
            ignore_unasked(course, submission, name);
        }
        return true;
    }
    return !name_is_source(name) || add_other_source(course, submission, upload, error);
}

static bool has_upload(const GPtrArray *uploads, const char *path) {
    FOR_EACH (Upload, upload, uploads) {
        if (g_ascii_strcasecmp(upload->path, path) == 0) {
            return true;
        }
    }
    return false;
}

/* A form for uploads loses the folders, so a file goes where the course wants it. */
static void put_in_declared_folders(const Course *course, const GPtrArray *uploads) {
    FOR_EACH (Upload, upload, uploads) {
        const char *name = upload->path;
        bool is_stray = strchr(name, '/') == NULL && !name_is_asked_for(course, name);
        g_autofree char *folder = is_stray ? name_declared_folder(course, name) : NULL;
        g_autofree char *path = folder != NULL ? g_strconcat(folder, name, NULL) : NULL;

        if (path != NULL && !has_upload(uploads, path)) {
            g_free(upload->path);
            upload->path = g_steal_pointer(&path);
        }
    }
}

static bool is_wanted_below(const Course *course, const char *path) {
    return (name_is_source(path) && name_is_asked_for(course, path)) ||
           (name_is_header(path) && path_may_be_built(path));
}

/* A header in include/ is always taken, and one in another folder if the code names that folder. */
static bool add_headers_below(const Course *course, Submission *submission,
                              const GPtrArray *uploads, GError **error) {
    int headers = 0;
    FOR_EACH (Upload, upload, uploads) {
        g_auto(GStrv) parts = name_is_header(upload->path)
                                  ? text_match("^([\\w-]{1,60}/)[^/]+$", upload->path)
                                  : NULL;
        if (parts == NULL || name_is_given(course, upload->path) ||
            headers++ > 2 * SUBMISSION_MOST_FILES ||
            tree_holds(submission->sources, upload->path)) {
            continue;
        }

        g_autofree char *opening = g_strconcat("\"", parts[1], NULL);
        bool wanted = g_str_equal(parts[1], "include/") || submission_mentions(submission, opening);
        if (wanted && !add_other_source(course, submission, upload, error)) {
            return false;
        }
    }

    return true;
}

/* A file at the top, and how strong its claim to a role is. */
typedef struct {
    Upload *upload;
    int strength;
} Claim;

/* Of two spellings, one that was started wins, and then the one that the course asks for. */
static int strength_of(const Course *course, const Upload *upload) {
    return 1 + 4 * upload_is_started(course, upload) + 2 * !name_is_decorated(upload->path) +
           name_is_exact(course, upload->path);
}

static int compare_claims(const void *left, const void *right) {
    return ((const Claim *)right)->strength - ((const Claim *)left)->strength;
}

Submission *submission_assemble(const Course *course, const char *folder, const GPtrArray *uploads,
                                GError **error) {
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    bool takes_folders = course_takes_folders(course);
    if (takes_folders) {
        put_in_declared_folders(course, uploads);
    }

    FOR_EACH (Upload, upload, uploads) {
        if (strchr(upload->path, '/') != NULL &&
            !(takes_folders && is_wanted_below(course, upload->path))) {
            continue;
        }

        bool has_role = name_role(course, upload->path) != NULL;
        if (has_role && !upload_load(upload, error)) {
            return NULL;
        }
        Claim claim = {upload, has_role ? strength_of(course, upload) : 0};
        g_array_append_val(claims, claim);
    }
    g_array_sort(claims, compare_claims);

    g_autoptr(Submission) submission = submission_new(folder);
    for (guint i = 0; i < claims->len; i++) {
        if (!add_upload(course, submission, g_array_index(claims, Claim, i).upload, error)) {
            return NULL;
        }
    }
    note_decorated_names(course, submission);
    if (!add_headers_below(course, submission, uploads, error)) {
        return NULL;
    }

    give_spare_roles(course, submission);
    note_unneeded(course, submission);
    return g_steal_pointer(&submission);
}
