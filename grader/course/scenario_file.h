/* Scenario files. docs/file-formats.md describes them. */
#ifndef COURSE_SCENARIO_FILE_H
#define COURSE_SCENARIO_FILE_H

#include "base/yaml.h"
#include "model/scenario.h"

/* A scenario whose `expect` disagrees with the judge's own computation is refused. */
Scenario *scenario_load(const char *path, GError **error);
Scenario *scenario_parse(const char *path, GBytes *source, GError **error);

/* A Moving AI .map or .scen file, with the other of the pair beside it. `sample` is as in a
 * scenario file, or 0. */
bool scenario_path_is_benchmark(const char *path);
Scenario *scenario_load_benchmark(const char *path, int sample, GError **error);

/* The three kinds of map. Each adds its problems to the scenario. */
bool scenario_read_grid(Scenario *scenario, const YamlFile *file, GError **error);
bool scenario_read_graph(Scenario *scenario, const Yaml *root, GError **error);
bool scenario_read_map(Scenario *scenario, const Yaml *root, GError **error);

/* Shared by grids and maps: `moves`, `heuristic`, and a cell given as [x, y]. */
bool scenario_read_moves(const Yaml *root, int *moves, Heuristic *heuristic, GError **error);
bool scenario_read_cell(const Yaml *node, const char *what, const Graph *grid, int *cell,
                        GError **error);

#endif
