#include "intake/folder.h"

#include "base/each.h"
#include "base/file.h"
#include "base/text.h"

#include <string.h>
#include <sys/stat.h>

enum { ANSWERS = EXERCISE_COUNT, NO_ROLE = -1 };

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot != NULL && g_ascii_strcasecmp(dot + 1, extension) == 0;
}

/* The exercise that a file of this name stands for, or ANSWERS, or NO_ROLE. */
static int role_of(const char *name) {
    const char *dot = strrchr(name, '.');
    g_autofree char *stem = g_strndup(name, dot != NULL ? (size_t)(dot - name) : 0);
    if (has_extension(name, "yaml") || has_extension(name, "yml")) {
        return text_same_name(stem, "answers") ? ANSWERS : NO_ROLE;
    }
    for (int exercise = 0; has_extension(name, "c") && exercise < EXERCISE_COUNT; exercise++) {
        if (text_same_name(stem, EXERCISE_NAMES[exercise])) {
            return exercise;
        }
    }
    return NO_ROLE;
}

static bool is_real_folder(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_holds_submission(const char *folder) {
    g_autoptr(GPtrArray) names = folder_list(folder, NULL);
    if (names != NULL) {
        FOR_EACH (char, name, names) {
            if (role_of(name) != NO_ROLE) {
                return true;
            }
        }
    }
    return false;
}

static void ignore(Submission *submission, const char *name, const char *why) {
    g_autofree char *note = g_strdup_printf("%s: %s", name, why);
    if (submission->ignored->len < SUBMISSION_MOST_FILES) {
        g_ptr_array_add(submission->ignored, text_safe_line(note));
    }
}

/* Leaves either the bytes or a refusal in `file`. Only a fault of the machine is an error. */
static bool read_file(const char *folder, const char *name, SubmittedFile *file, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) cause = NULL;
    file->name = g_strdup(name);
    file->bytes = file_read(path, SOURCE_MOST_BYTES, LINKS_REFUSED, &cause);
    if (file->bytes == NULL && cause->code == ERROR_SYSTEM) {
        return fail_system(error, "%s", cause->message);
    }
    if (file->bytes == NULL) {
        file->refusal = g_strdup(cause->message + strlen(path) + strlen(": "));
    }
    return true;
}

static bool read_other_source(Submission *submission, const char *name, GError **error) {
    g_auto(SubmittedFile) file = {0};
    if (g_hash_table_size(submission->sources) >= SUBMISSION_MOST_FILES) {
        ignore(submission, name, "the submission has too many files");
        return true;
    }
    if (!read_file(submission->folder, name, &file, error)) {
        return false;
    }
    if (file.bytes == NULL) {
        ignore(submission, name, file.refusal);
        return true;
    }
    if (has_extension(name, "c")) {
        ignore(submission, name, "no exercise has this name, so it is not compiled");
    }
    g_hash_table_insert(submission->sources, g_strdup(name), g_bytes_ref(file.bytes));
    return true;
}

static bool is_spelt_as_asked(const char *name, int role) {
    g_autofree char *asked =
        role == ANSWERS ? g_strdup("answers.yaml") : g_strconcat(EXERCISE_NAMES[role], ".c", NULL);
    return g_str_equal(name, asked);
}

static bool read_role(Submission *submission, const char *name, int role, GError **error) {
    SubmittedFile *file = role == ANSWERS ? &submission->answers : &submission->exercises[role];
    if (file->name != NULL) {
        g_autofree char *why = g_strdup_printf("%s was graded in its place", file->name);
        ignore(submission, name, why);
        return true;
    }
    if (!read_file(submission->folder, name, file, error)) {
        return false;
    }
    if (file->bytes != NULL && role != ANSWERS) {
        g_hash_table_insert(submission->sources, g_strdup(name), g_bytes_ref(file->bytes));
    }
    return true;
}

static bool read_top_level(Submission *submission, const GPtrArray *names, GError **error) {
    /* Of two spellings, the one that the course asks for wins. */
    FOR_EACH (char, name, names) {
        int role = role_of(name);
        if (role != NO_ROLE && is_spelt_as_asked(name, role) &&
            !read_role(submission, name, role, error)) {
            return false;
        }
    }
    FOR_EACH (char, name, names) {
        int role = role_of(name);
        bool read = true;
        if (role != NO_ROLE) {
            read = is_spelt_as_asked(name, role) || read_role(submission, name, role, error);
        } else if (has_extension(name, "c") || has_extension(name, "h")) {
            read = read_other_source(submission, name, error);
        } else if (has_extension(name, "txt") || has_extension(name, "cpp")) {
            g_autofree char *shorter = g_strndup(name, strlen(name) - strlen(".txt"));
            g_autofree char *as_c = g_strconcat(shorter, ".c", NULL);
            g_autofree char *as_yaml = g_strconcat(shorter, ".yaml", NULL);
            if (MAX(role_of(shorter), MAX(role_of(as_c), role_of(as_yaml))) != NO_ROLE) {
                ignore(submission, name, "its name must end in .c, or .yaml for the answers");
            }
        }
        if (!read) {
            return false;
        }
    }
    return true;
}

static bool read_include_folder(Submission *submission, GError **error) {
    g_autofree char *folder = g_build_filename(submission->folder, "include", NULL);
    g_autoptr(GPtrArray) names = is_real_folder(folder) ? folder_list(folder, NULL) : NULL;
    if (names == NULL) {
        return true;
    }
    FOR_EACH (char, name, names) {
        g_autofree char *relative = g_build_filename("include", name, NULL);
        if (has_extension(name, "h") && !read_other_source(submission, relative, error)) {
            return false;
        }
    }
    return true;
}

Submission *submission_read(const char *folder, GError **error) {
    g_autofree char *inner = g_build_filename(folder, "exercises", NULL);
    bool use_inner = !folder_holds_submission(folder) && is_real_folder(inner);
    g_autofree char *chosen = path_for_display(use_inner ? inner : folder);
    g_autoptr(Submission) submission = submission_new(chosen);
    g_autoptr(GPtrArray) names = folder_list(chosen, error);
    if (names == NULL || !read_top_level(submission, names, error) ||
        !read_include_folder(submission, error)) {
        return NULL;
    }
    return g_steal_pointer(&submission);
}
