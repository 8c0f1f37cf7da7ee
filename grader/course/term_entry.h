/* The entries of course.yaml that describe a term. */
#pragma once

#include "base/yaml.h"
#include "model/course.h"

/* `assignments`, `by_hand` and `late`. The exercises must have been read. */
bool course_read_term(Course *course, const Yaml *root, GError **error);
