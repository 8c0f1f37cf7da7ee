/* Reads one submission from a folder. */
#ifndef INTAKE_FOLDER_H
#define INTAKE_FOLDER_H

#include "model/submission.h"

/* Whether the folder itself holds an exercise's file or the answers. */
bool folder_holds_submission(const char *folder);

/* Reads the folder or, if the files are there, its exercises/ or the one folder inside it. A file
 * that cannot be used is noted in the submission, and is no error. */
Submission *submission_read(const char *folder, GError **error);

/* Replaces what submission_read gave with what `batch` would take from the folder, if that differs,
 * and then notes its choices. A huge or damaged folder leaves the submission as it is. */
void submission_look_further(Submission **submission, const char *folder, GPtrArray *notes);

/* A bit for each exercise whose code differs, and the next for the answers. */
unsigned submission_differences(const Submission *old, const Submission *new);

#endif
