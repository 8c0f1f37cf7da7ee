/* Scenario files. docs/file-formats.md describes them. */
#pragma once

#include "base/yaml.h"
#include "model/scenario.h"

/* `known` lists the exercises that it may name. A scenario whose `expect` disagrees with the
 * judge's own computation is refused. */
Scenario *scenario_load(const char *path, const GPtrArray *known, GError **error);
Scenario *scenario_parse(const char *path, GBytes *source, const GPtrArray *known, GError **error);

/* The value that names another file for the scenario to read, or NULL. */
const Yaml *scenario_file_pointer(const Yaml *root);
