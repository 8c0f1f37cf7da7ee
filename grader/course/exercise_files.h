/* The keys of an exercise that say how it is built, whatever its kind: files, given, cflags and
 * forbid. */
#pragma once

#include "base/yaml.h"
#include "model/course.h"

bool exercise_read_build(Exercise *exercise, const Yaml *entry, GError **error);

/* Reads what is given from exercises/, and the solution's files from reference/. */
bool exercise_load_given(Exercise *exercise, const Yaml *entry, GError **error);
bool exercise_load_solution(Exercise *exercise, GError **error);

/* For the students' copy of the entry. */
void exercise_write_build(const Exercise *exercise, json_t *entry);
