/* submission/ finds a student's work. Start here.
 *
 * A folder or an archive comes in, however untidy, and a Submission goes out: the files, in memory,
 * that stand for each exercise. handin.h makes the choices, for `grade` and `batch` alike. A file
 * that cannot be used is noted in the submission, and is no error. */
#pragma once

#include "model/submission.h"
#include "submission/unpacker.h"

/* Whether the folder itself holds an exercise's file or the answers. */
bool folder_holds_submission(const Course *course, const char *folder);

/* Takes the files of this very folder. */
Submission *submission_read(const Course *course, const char *folder, GError **error);

/* The folder itself, or its exercises/ if the code is there. */
char *submission_usual_folder(const Course *course, const char *folder);

/* Takes what `batch` would. If that is not just the usual folder, the choices add to `notes`. A
 * huge or damaged folder is not searched. */
Submission *submission_find(const Course *course, const Unpacker *unpacker, const char *folder,
                            GPtrArray *notes, GError **error);

/* The same for an archive, such as hw.zip. */
Submission *submission_from_archive(const Course *course, const Unpacker *unpacker,
                                    const char *path, GPtrArray *notes, GError **error);

/* The roles whose files differ, borrowed. A changed helper changes every exercise. */
GPtrArray *submission_differences(const Course *course, const Submission *old,
                                  const Submission *new);
