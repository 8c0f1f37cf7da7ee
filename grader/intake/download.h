/* Reads a whole class from a folder or an archive, in whichever layout it has. */
#ifndef INTAKE_DOWNLOAD_H
#define INTAKE_DOWNLOAD_H

#include "base/error.h"
#include "model/class.h"

/* The input is only read. An archive's files are stored in `spool`, which must outlive the class.
 */
Class *download_read(const char *input, const char *spool, GError **error);

/* Changes with any file that could be graded. One that is huge or unreadable counts by its name. */
char *download_digest(const Class *class);

/* One for each LMS. `claims` says whether a path is in its layout. `sort` gives each upload that it
 * claims to a student. */
typedef struct {
    Layout layout;
    bool (*claims)(const char *path);
    bool (*sort)(Class *class, const GPtrArray *uploads, GError **error);
    bool (*fits)(const GPtrArray *uploads); /* a further test of the whole download, or NULL */
} LayoutReader;

extern const LayoutReader CANVAS_READER;
extern const LayoutReader MOODLE_READER;
extern const LayoutReader BLACKBOARD_READER;
extern const LayoutReader GRADESCOPE_READER;

#endif
