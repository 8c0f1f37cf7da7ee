/* One reader for each LMS. To add one, declare it here, add it to Layout in class/students.h and to
 * LAYOUT_NAMES in class/students.c, and list it in recognise() in download.c. */
#pragma once

#include "base/error.h"
#include "class/students.h"

typedef struct {
    Layout layout;
    bool (*claims)(const char *path); /* whether a path is in this layout */
    /* Gives each claimed upload to a student, renamed to its path within their work. */
    bool (*assign)(Class *class, const GPtrArray *uploads, GError **error);
    bool (*fits)(const GPtrArray *uploads); /* a further test of the whole download, or NULL */
} LayoutReader;

extern const LayoutReader CANVAS_READER;
extern const LayoutReader MOODLE_READER;
extern const LayoutReader BLACKBOARD_READER;
extern const LayoutReader GRADESCOPE_READER;
extern const LayoutReader BRIGHTSPACE_READER;

/* A file's name as the student had it, before Canvas made it unique. */
char *canvas_without_suffix(const char *file);
