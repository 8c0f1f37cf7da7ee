#include "base/c_source.h"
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

/* Outside comments, some line has a letter after a number. */
static bool holds_an_answer(GBytes *answers) {
    size_t size = 0;
    const char *text = g_bytes_get_data(answers, &size);
    g_autoptr(GRegex) answer = g_regex_new("^[^#\\r\\n\\d]*+\\d[^#\\r\\nA-Za-z]*+[A-Za-z]",
                                           G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return size > 0 && g_regex_match_full(answer, text, (gssize)size, 0, 0, NULL, NULL);
}

bool upload_is_started(const Upload *upload) {
    bool is_answers = name_role(path_name(upload->path)) == ROLE_ANSWERS;
    return upload->bytes != NULL &&
           (is_answers ? holds_an_answer(upload->bytes) : !c_source_is_stub(upload->bytes));
}

static void add_role(Submission *submission, const Upload *upload) {
    int role = name_role(upload->path);
    SubmittedFile *file =
        role == ROLE_ANSWERS ? &submission->answers : &submission->exercises[role];
    if (file->name != NULL) {
        g_autofree char *why = g_strdup_printf("%s was graded in its place", file->name);
        submission_ignore(submission, upload->path, why);
        return;
    }
    *file = (SubmittedFile){g_strdup(upload->path),
                            upload->bytes != NULL ? g_bytes_ref(upload->bytes) : NULL,
                            g_strdup(upload->refusal)};
    if (file->bytes != NULL && role != ROLE_ANSWERS) {
        g_hash_table_insert(submission->sources, g_strdup(file->name), g_bytes_ref(file->bytes));
    }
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
    const char *name = upload->path;
    if (name_is_near_miss(name)) {
        submission_ignore(submission, name, NEAR_MISS_ADVICE);
        return true;
    }
    if (name_role(name) != NO_ROLE) {
        add_role(submission, upload);
        return true;
    }
    return !name_is_source(name) || add_other_source(submission, upload, error);
}

/* A header in include/ is always taken, and one in another folder if the code names that folder. */
static bool add_headers_below(Submission *submission, const GPtrArray *uploads, GError **error) {
    int headers = 0;
    FOR_EACH (Upload, upload, uploads) {
        g_auto(GStrv) parts = name_has_extension(upload->path, "h")
                                  ? text_match("^([\\w-]{1,60}/)[^/]+$", upload->path)
                                  : NULL;
        if (parts == NULL || headers++ > 2 * SUBMISSION_MOST_FILES ||
            g_hash_table_contains(submission->sources, upload->path)) {
            continue;
        }
        g_autofree char *opening = g_strconcat("\"", parts[1], NULL);
        bool wanted = g_str_equal(parts[1], "include/") || submission_mentions(submission, opening);
        if (wanted && !add_other_source(submission, upload, error)) {
            return false;
        }
    }
    return true;
}

/* Of two spellings, one that was started wins, and then the one that the course asks for. */
static int claim_of(const Upload *upload) {
    return name_role(upload->path) == NO_ROLE
               ? 0
               : 1 + 2 * upload_is_started(upload) + name_is_exact(upload->path);
}

static int compare_claims(const void *left, const void *right) {
    return claim_of(*(Upload *const *)right) - claim_of(*(Upload *const *)left);
}

Submission *submission_assemble(const char *label, const GPtrArray *uploads, GError **error) {
    g_autoptr(Submission) submission = submission_new(label);
    g_autoptr(GPtrArray) top = g_ptr_array_new();
    FOR_EACH (Upload, upload, uploads) {
        if (strchr(upload->path, '/') != NULL) {
            continue;
        }
        if (name_role(upload->path) != NO_ROLE && !upload_load(upload, error)) {
            return NULL;
        }
        g_ptr_array_add(top, upload);
    }
    g_ptr_array_sort(top, compare_claims);
    FOR_EACH (Upload, upload, top) {
        if (!add_upload(submission, upload, error)) {
            return NULL;
        }
    }
    return add_headers_below(submission, uploads, error) ? g_steal_pointer(&submission) : NULL;
}
