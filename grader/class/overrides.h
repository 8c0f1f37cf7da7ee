/* The instructor's exceptions: extensions, and scores set by hand. */
#pragma once

#include "model/row.h"

/* Gives each row its override, and returns what owns them. An entry that names nobody adds to
 * `remarks`. One that could mean two students is an error. */
GPtrArray *overrides_apply(const char *path, const GPtrArray *rows, GPtrArray *remarks,
                           GError **error);
