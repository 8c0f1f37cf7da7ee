/* The C files of a course: headers, suites, hidden tests and references. */
#pragma once

#include "base/yaml_values.h"
#include "model/course.h"

/* `entries` is the list of exercises in course.yaml, which has been read. */
bool course_load_code(Course *course, const Yaml *entries, GError **error);

/* Adds the headers that pathgrade supplies to a course of format 2 that has no copy of them. */
void course_add_built_in_headers(GTree *tree, const char *include, const char *tests);
