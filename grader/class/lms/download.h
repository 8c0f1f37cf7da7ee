/* Reads a whole class from a folder or an archive, in whichever layout it has. */
#pragma once

#include "class/students.h"
#include "model/course.h"
#include "submission/unpacker.h"

/* The input is only read. An archive's files are stored in `unpacker`, which must outlive the
 * class.
 */
Class *download_read(const Course *course, const char *input, const Unpacker *unpacker,
                     GError **error);

/* Changes with any file that could be graded. One that is huge or unreadable counts by its name. */
char *download_digest(const Class *class);
