/* The kinds of map in a scenario. Each reader adds its problems to the scenario. */
#pragma once

#include "base/yaml_values.h"
#include "model/scenario.h"

bool scenario_read_grid(Scenario *scenario, const YamlFile *file, GError **error);
bool scenario_read_graph(Scenario *scenario, const Yaml *root, GError **error);
bool scenario_read_map(Scenario *scenario, const Yaml *root, GError **error);

bool scenario_read_maze(Scenario *scenario, const Yaml *root, GError **error);

/* A "map" in the DIMACS format. */
bool scenario_is_road_graph(const Yaml *root);
bool scenario_read_road_graph(Scenario *scenario, const Yaml *root, GError **error);

/* Shared by grids and maps: `moves`, `heuristic`, and a cell given as [x, y]. */
bool scenario_read_moves(const Yaml *root, int *moves, Heuristic *heuristic, GError **error);
bool scenario_read_cell(const Yaml *node, const char *what, const Graph *grid, int *cell,
                        GError **error);

/* A Moving AI .map or .scen file alone, with the other of the pair beside it. `sample` is as in a
 * scenario file, or 0. */
bool scenario_path_is_benchmark(const char *path);
Scenario *scenario_load_benchmark(const char *path, int sample, GError **error);
