#include "model/submission.h"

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
    g_hash_table_unref(submission->sources);
    g_ptr_array_unref(submission->ignored);
    g_free(submission);
}
