/* Object code for the course's own files. Each is compiled once in a run, in a folder that student
 * code cannot read. A file that is the same as the built-in one is not compiled at all. */
#pragma once

#include "run/workspace.h"

typedef enum {
    PART_SUITE,
    PART_HIDDEN_SUITE,
    PART_REFERENCE,
    PART_BLOCK /* the reference, under the names by which the harness's checks call it */
} CoursePart;

/* A file that does not compile is an input error: the course's fault, and never a student's. */
GBytes *course_object(const Workspace *workspace, const Exercise *exercise, CoursePart part,
                      GError **error);

/* Whether the course's copy of this header still declares the functions of the built-in one. */
bool course_header_is_compatible(const Course *course, const char *name);

/* The cmocka.h that the harness was built with, whichever one the compiler would find. */
GBytes *course_cmocka_header(void);
