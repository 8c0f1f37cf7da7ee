/* The instructor's exceptions: extensions, scores, adjustments, comments, and work to add. */
#pragma once

#include "class/row.h"

/* Of Override. */
GPtrArray *overrides_load(const char *path, const Course *course, GError **error);

/* Adds a student to the class for each entry that brings work, or a score, and names no row.
 * Returns whether there was any. */
bool overrides_add_students(const GPtrArray *overrides, const GPtrArray *rows, Class *class,
                            bool for_work, bool for_scores);

/* Gives each row its override. An entry that names nobody adds to `remarks`. One that could mean
 * two students is an error. */
bool overrides_apply(const GPtrArray *overrides, const GPtrArray *rows, GPtrArray *remarks,
                     GError **error);

/* Changes when the override, which may be NULL, changes what is graded. */
char *override_intake(const Override *override);
