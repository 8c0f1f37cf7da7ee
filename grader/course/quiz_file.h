/* quiz.yaml, and its key and reasons in reference/. */
#pragma once

#include "base/yaml.h"
#include "model/course.h"

bool course_read_quiz(Course *course, const Yaml *root, GError **error);
bool course_read_key(Course *course, const char *path, GBytes *source, GError **error);
bool course_read_reasons(Course *course, const Yaml *root, GError **error);
