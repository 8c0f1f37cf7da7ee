#include "model/submission.h"

#include <string.h>

Submission *submission_new(const char *folder) {
    Submission *submission = g_new0(Submission, 1);
    submission->folder = g_strdup(folder);
    submission->sources = file_table_new();
    submission->ignored = g_ptr_array_new_with_free_func(g_free);
    return submission;
}

void submitted_file_clear(SubmittedFile *file) {
    g_free(file->name);
    g_bytes_unref(file->bytes);
    g_free(file->refusal);
}

void submission_free(Submission *submission) {
    for (int exercise = 0; exercise < EXERCISE_COUNT; exercise++) {
        submitted_file_clear(&submission->exercises[exercise]);
    }
    submitted_file_clear(&submission->answers);
    g_free(submission->folder);
    g_free(submission->searched);
    g_hash_table_unref(submission->sources);
    g_ptr_array_unref(submission->ignored);
    g_free(submission);
}

static gboolean holds_text(void *name G_GNUC_UNUSED, void *bytes, void *text) {
    size_t size = 0;
    const char *source = g_bytes_get_data(bytes, &size);
    return size > 0 && memmem(source, size, text, strlen(text)) != NULL;
}

bool submission_mentions(const Submission *submission, const char *text) {
    return g_hash_table_find(submission->sources, holds_text, (char *)text) != NULL;
}
