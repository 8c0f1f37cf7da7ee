/* Reads one submission from a folder. */
#ifndef INTAKE_FOLDER_H
#define INTAKE_FOLDER_H

#include "model/submission.h"

/* Whether the folder itself holds an exercise's file or the answers. */
bool folder_holds_submission(const char *folder);

/* Reads the folder or, if the files are there, its exercises/ or the one folder inside it. A file
 * that cannot be used is noted in the submission, and is no error. */
Submission *submission_read(const char *folder, GError **error);

/* As submission_read, but where `batch` would take other files from the folder, takes those and
 * notes its choices. A huge or damaged folder is not searched. */
Submission *submission_search(const char *folder, GPtrArray *notes, GError **error);

/* Reads a submission again, the way it was first read. NULL if its folder has gone. */
Submission *submission_reread(const Submission *submission);

/* A bit for each exercise whose code differs, and the next for the answers. */
unsigned submission_differences(const Submission *old, const Submission *new);

#endif
