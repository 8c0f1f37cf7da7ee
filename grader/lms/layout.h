/* One reader for each LMS. To add one, declare it here, name it in model/class.h, and list it in
 * download.c. */
#pragma once

#include "base/error.h"
#include "model/class.h"

typedef struct {
    Layout layout;
    bool (*claims)(const char *path); /* whether a path is in this layout */
    bool (*sort)(Class *class, const GPtrArray *uploads,
                 GError **error);           /* gives each to a student */
    bool (*fits)(const GPtrArray *uploads); /* a further test of the whole download, or NULL */
} LayoutReader;

extern const LayoutReader CANVAS_READER;
extern const LayoutReader MOODLE_READER;
extern const LayoutReader BLACKBOARD_READER;
extern const LayoutReader GRADESCOPE_READER;
