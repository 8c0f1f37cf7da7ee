/* The only code that knows what a course of format 1 means. */
#pragma once

#include "base/yaml.h"
#include "model/course.h"

/* Call it before the rest of course.yaml is read. It refuses what that format could not say, and
 * sets the defaults that it had. */
bool course_upgrade_format_1(Course *course, const Yaml *root, GError **error);
