/* Reads one submission from a folder. */
#ifndef INTAKE_FOLDER_H
#define INTAKE_FOLDER_H

#include "model/submission.h"

/* Whether the folder itself holds an exercise's file or the answers. */
bool folder_holds_submission(const char *folder);

/* Reads the folder or, if the files are there, its exercises/ or the one folder inside it. A file
 * that cannot be used is noted in the submission, and is no error. */
Submission *submission_read(const char *folder, GError **error);

#endif
