/* A rule in course.yaml: the keys order, cost, recursion and largest. */
#pragma once

#include "base/yaml.h"
#include "model/exercise.h"

#include <jansson.h>

/* `entry` is the exercise's whole entry. A preset keeps whatever it does not give. */
bool exercise_read_rule(Exercise *exercise, const Yaml *entry, GError **error);

void exercise_write_rule(const Exercise *exercise, json_t *entry);
