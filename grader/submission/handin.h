/* The one finder of a submission, among all that a student handed in or keeps in a folder. */
#pragma once

#include "model/submission.h"
#include "submission/unpacker.h"
#include "submission/upload.h"

enum { HANDIN_MOST_ENTRIES = 20000, HANDIN_MOST_DEPTH = 16 };

/* Opens archives, and picks the folder that holds the work. Its path, "" or ending in "/", becomes
 * the submission's. Every choice between two files adds a line to `notes`. Damage that may hide the
 * work is an input error. `declared`, unless it is NULL, gives some files other names. */
Submission *handin_submission(const Course *course, const Unpacker *unpacker,
                              const GPtrArray *handed_in, GHashTable *declared, GPtrArray *notes,
                              GError **error);

/* In the note on a damaged file, between its path and the cause. */
#define WAS_LEFT_OUT " was left out: "
