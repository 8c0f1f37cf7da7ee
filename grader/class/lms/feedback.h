/* One archive that returns every student's feedback, named as their LMS asks. */
#pragma once

#include "class/row.h"
#include "class/store.h"

/* Its files. There are none for a layout that takes none. A
 * student whom it cannot reach adds a line to `remarks`. */
GTree *feedback_files(Layout layout, const GPtrArray *rows, const Store *store, GPtrArray *remarks,
                      GError **error);
