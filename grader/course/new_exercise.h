/* Adds an exercise to a course: its entry in course.yaml, and files for the instructor to fill in.
 */
#pragma once

#include "kinds/kind.h"
#include "model/exercise.h"

/* `settings` is the path of course.yaml. A refusal changes nothing, and no other file is
 * overwritten. What it did is added to `notes`.
 * `package` is the folder of a problem package to make it from, or NULL. */
bool course_add_exercise(const char *settings, const char *name, const Kind *kind,
                         const char *package, GPtrArray *notes, GError **error);
