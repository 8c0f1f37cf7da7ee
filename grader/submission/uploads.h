/* Lists of files, from a folder or an archive. Links are never followed. */
#pragma once

#include "model/submission.h"
#include "submission/unpacker.h"
#include "submission/upload.h"

enum { SOURCE_MOST_BYTES = 1 << 20, SUBMISSION_MOST_FILES = 200, ARCHIVE_MOST_MB = 256 };

/* walk.c. Adds what lies in a folder, down to `depth` folders deep, sorted and without litter. It
 * stops at `most` entries. */
bool uploads_from_folder(GPtrArray *uploads, const char *folder, int depth, guint most,
                         GError **error);

/* Loads an upload's bytes, or sets its refusal. Only a fault of the machine is an error. */
bool upload_load(Upload *upload, GError **error);

/* archive.c. What a student's archives may unpack to, all together. */
typedef struct {
    gint64 bytes;
    int entries;
} Allowance;

/* Adds the entries of a student's archive, in memory, under the archive's own path. An archive that
 * is damaged or passes the allowance adds nothing, and is an input error. */
bool uploads_from_handin(GPtrArray *uploads, const Upload *archive, const Unpacker *unpacker,
                         Allowance *allowance, GError **error);

/* Adds the entries of a whole class's archive. Those that are needed are stored in the spool. */
bool uploads_from_download(GPtrArray *uploads, const char *archive, const Unpacker *unpacker,
                           GError **error);

/* assemble.c. Whether a loaded exercise or answers file is more than the blank one handed out. */
bool upload_is_started(const Course *course, const Upload *upload);

/* Makes a submission of the uploads at the top, of the headers one folder down, and of what the
 * course takes from folders. */
Submission *submission_assemble(const Course *course, const char *folder, const GPtrArray *uploads,
                                GError **error);
