/* One entry under "exercises" in course.yaml: a preset by its name, or an exercise of the course's
 * own. docs/exercises.md describes the keys. */
#pragma once

#include "base/yaml_values.h"
#include "kinds/kind.h"
#include "model/course.h"

enum { MOST_EXERCISES = 200 };

/* Changes only the limits that the map, which may be NULL, gives. */
bool limits_read(Limits *limits, const Yaml *map, GError **error);

bool course_read_exercises(Course *course, const Yaml *list, GError **error);

/* Why an exercise of the course's own cannot have this name, or NULL if it can. */
const char *exercise_name_fault(const char *name, const Kind *kind);
