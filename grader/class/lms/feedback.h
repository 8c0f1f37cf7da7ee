/* One archive that returns every student's feedback, named as their LMS asks. */
#pragma once

#include "class/row.h"

/* Its files, from the students' folders in `results`. Empty for a layout that takes none. A
 * student whom it cannot reach adds a line to `remarks`. */
GTree *feedback_files(Layout layout, const GPtrArray *rows, const char *results, GPtrArray *remarks,
                      GError **error);
