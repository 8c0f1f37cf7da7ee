#include "base/each.h"
#include "base/text.h"
#include "intake/names.h"
#include "intake/uploads.h"

#include <string.h>

static void submission_ignore(Submission *submission, const char *name, const char *why) {
    g_autofree char *note = g_strdup_printf("%s: %s", name, why);
    if (submission->ignored->len < SUBMISSION_MOST_FILES) {
        g_ptr_array_add(submission->ignored, text_safe_line(note));
    }
}

static bool add_role(Submission *submission, Upload *upload, GError **error) {
    int role = name_role(upload->path);
    SubmittedFile *file =
        role == ROLE_ANSWERS ? &submission->answers : &submission->exercises[role];
    if (file->name != NULL) {
        g_autofree char *why = g_strdup_printf("%s was graded in its place", file->name);
        submission_ignore(submission, upload->path, why);
        return true;
    }
    if (!upload_load(upload, error)) {
        return false;
    }
    *file = (SubmittedFile){g_strdup(upload->path),
                            upload->bytes != NULL ? g_bytes_ref(upload->bytes) : NULL,
                            g_strdup(upload->refusal)};
    if (file->bytes != NULL && role != ROLE_ANSWERS) {
        g_hash_table_insert(submission->sources, g_strdup(file->name), g_bytes_ref(file->bytes));
    }
    return true;
}

static bool add_other_source(Submission *submission, Upload *upload, GError **error) {
    const char *why = NULL;
    if (g_hash_table_size(submission->sources) >= SUBMISSION_MOST_FILES) {
        why = "the submission has too many files";
    } else if (strlen(path_name(upload->path)) > NAME_MAX / 2) {
        why = "its name is too long";
    } else if (!upload_load(upload, error)) {
        return false;
    } else if (upload->bytes == NULL) {
        why = upload->refusal;
    } else {
        g_hash_table_insert(submission->sources, g_strdup(upload->path),
                            g_bytes_ref(upload->bytes));
        why = name_has_extension(upload->path, "c")
                  ? "no exercise has this name, so it is not compiled"
                  : NULL;
    }
    if (why != NULL) {
        submission_ignore(submission, upload->path, why);
    }
    return true;
}

static bool add_upload(Submission *submission, Upload *upload, GError **error) {
    const char *name = path_name(upload->path);
    if (name != upload->path) {
        bool is_header = g_str_has_prefix(upload->path, "include/") &&
                         name == upload->path + strlen("include/") && name_has_extension(name, "h");
        return !is_header || add_other_source(submission, upload, error);
    }
    if (name_is_near_miss(name)) {
        submission_ignore(submission, name, NEAR_MISS_ADVICE);
        return true;
    }
    if (name_role(name) != NO_ROLE) {
        return add_role(submission, upload, error);
    }
    return !name_is_source(name) || add_other_source(submission, upload, error);
}

Submission *submission_assemble(const char *label, const GPtrArray *uploads, GError **error) {
    g_autoptr(Submission) submission = submission_new(label);
    /* Of two spellings, the one that the course asks for wins. */
    for (int exact = 1; exact >= 0; exact--) {
        FOR_EACH (Upload, upload, uploads) {
            if (name_is_exact(upload->path) == exact && !add_upload(submission, upload, error)) {
                return NULL;
            }
        }
    }
    return g_steal_pointer(&submission);
}
