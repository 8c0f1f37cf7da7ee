/* A rule in course.yaml: the keys order, cost, recursion and largest. */
#pragma once

#include "base/yaml_values.h"
#include "model/exercise.h"

/* `entry` is the exercise's whole entry. A preset keeps whatever it does not give. */
bool exercise_read_rule(Exercise *exercise, const Yaml *entry, GError **error);

/* Those keys again, each on a line that begins with `indent`. */
char *exercise_rule_as_yaml(const Exercise *exercise, const char *indent);
