/* What each of a program's cases weighs. */
#pragma once

#include "base/yaml.h"
#include "model/case.h"

/* The name under which the generated cases are listed, and weighed. */
#define GENERATED "generated"

/* Reads `weights`, which may be NULL. The exercise's cases must have been loaded. */
bool weights_read(Exercise *exercise, const Yaml *map, GError **error);

/* Those that a copy of the course without its hidden cases can use. */
json_t *weights_of_public_cases(const Exercise *exercise);

/* A written case weighs 1. A case or a folder that `weights` names weighs what it says, and the
 * folder's cases share that. The generated cases are such a folder, and unless they are named they
 * weigh as much as all the others. */
void weights_apply(const Exercise *exercise, const GPtrArray *cases);
