/* What a service that grades each submission for itself is given. */
#pragma once

#include "model/course.h"

/* These hold the whole course, secrets included, and pathgrade's own source. */
GTree *bundle_for_gradescope(const Course *course, GError **error);
GTree *bundle_for_autolab(const Course *course, GError **error);
GTree *bundle_for_prairielearn(const Course *course, GError **error);

/* Classroom 50 publishes its bundle, so this takes all that it holds from the students' handout.
 * `assignment` may be NULL. */
GTree *bundle_for_classroom50(GTree *handout, const char *assignment);
