/* course.yaml and lessons.yaml. */
#pragma once

#include "base/yaml_values.h"
#include "model/course.h"

bool course_read_settings(Course *course, const Yaml *root, GError **error);

bool course_read_lessons(Course *course, const Yaml *root, GError **error);
