/* A scenario that points to a Moving AI .map file, and perhaps to its .scen queries. */
#include "base/file.h"
#include "base/text.h"
#include "course/scenario_formats.h"
#include "course/text_file.h"

#include <string.h>

enum { QUERY_FIELDS = 9, MOST_QUERIES = 100000 };

/* Leaves `line` at the first row. */
static bool read_header(const TextFile *file, guint *line, int *width, int *height,
                        GError **error) {
    while (*line < file->lines->len) {
        g_auto(GStrv) fields = split_fields(g_ptr_array_index(file->lines, (*line)++));
        if (fields[0] == NULL || text_same_name(fields[0], "type")) {
            continue;
        }
        if (text_same_name(fields[0], "map") && *width > 0 && *height > 0) {
            return (gint64)*width * *height <= GRID_MOST_CELLS ||
                   fail_input(error, "%s:%u: the map has more than %d cells", file->path, *line,
                              GRID_MOST_CELLS);
        }

        bool is_width = text_same_name(fields[0], "width");
        if ((!is_width && !text_same_name(fields[0], "height")) ||
            !read_whole(fields[1], 1, G_MAXINT, is_width ? width : height)) {
            break;
        }
    }
    return fail_input(error,
                      "%s:%u: a map begins with the lines \"type octile\", \"height N\", "
                      "\"width N\" and \"map\"",
                      file->path, MAX(*line, 1));
}

static bool add_map_row(GString *cells, const char *row, int width, GError **error) {
    size_t known = strspn(row, ".GS@OTW");
    if (row[known] != '\0') {
        return fail_input(error, "column %zu is not one of . G S @ O T W", known + 1);
    }
    if (known != (size_t)width) {
        return fail_input(error, "this row has %zu cells, and the width is %d", known, width);
    }

    for (; *row != '\0'; row++) {
        char open = *row == 'W' ? CELL_WATER : CELL_OPEN;
        g_string_append_c(cells, strchr("@OT", *row) != NULL ? CELL_WALL : open);
    }
    return true;
}

static Graph *read_grid(const TextFile *file, int moves, GError **error) {
    guint line = 0;
    int width = 0;
    int height = 0;
    if (!read_header(file, &line, &width, &height, error)) {
        return NULL;
    }

    g_autoptr(GString) cells = g_string_new(NULL);
    for (; line < file->lines->len; line++) {
        const char *row = g_ptr_array_index(file->lines, line);
        if (row[0] != '\0' && !add_map_row(cells, row, width, error)) {
            g_prefix_error(error, "%s:%u: ", file->path, line + 1);
            return NULL;
        }
    }

    if (cells->len != (size_t)width * (size_t)height) {
        return fail_input(error, "%s:%u: the map has %zu rows, and the height is %d", file->path,
                          line, cells->len / (size_t)width, height);
    }
    return graph_from_cells(cells->str, width, height, moves);
}

static bool read_query_cell(char **fields, const Graph *grid, int *cell, GError **error) {
    int x = 0;
    int y = 0;
    if (!read_whole(fields[0], 0, grid->width - 1, &x) ||
        !read_whole(fields[1], 0, grid->height - 1, &y)) {
        return fail_input(error, "(%s,%s) is not on the map", fields[0], fields[1]);
    }

    *cell = y * grid->width + x;
    return !graph_is_wall(grid, *cell) || fail_input(error, "(%d,%d) is a wall", x, y);
}

/* Fields are counted from the end, since the map's name may hold spaces. */
static bool add_query(Scenario *scenario, const char *line, Graph *grid, Heuristic heuristic,
                      GError **error) {
    g_auto(GStrv) fields = split_fields(line);
    guint count = g_strv_length(fields);
    double length = 0;
    int start = 0;
    int goal = 0;

    if (count < QUERY_FIELDS || !text_to_number(fields[count - 1], &length)) {
        return fail_input(error, "a query is: bucket, map, width, height, start x and y, goal x "
                                 "and y, length");
    }
    if (!read_query_cell(fields + count - 5, grid, &start, error) ||
        !read_query_cell(fields + count - 3, grid, &goal, error)) {
        return false;
    }

    Problem *problem = problem_on_grid(grid, start, goal, heuristic);
    g_ptr_array_add(scenario->problems, problem);

    /* Published lengths are rounded, and are for 8 moves. */
    return grid->moves != 8 || fabs(problem->least_cost - length) <= fmax(0.006, 1e-5 * length) ||
           fail_input(error, "the length given is %s, but the least cost is %.10g",
                      fields[count - 1], problem->least_cost);
}

static bool add_queries(Scenario *scenario, TextFile file, int sample, Graph *grid,
                        Heuristic heuristic, GError **error) {
    g_autoptr(GArray) queries = ints_new();
    for (guint line = 0; line < file.lines->len; line++) {
        const char *text = g_ptr_array_index(file.lines, line);
        if (text[0] != '\0' && g_ascii_strncasecmp(text, "version", 7) != 0) {
            ints_add(queries, (int)line);
        }
    }

    int count = ints_count(queries);
    if (count == 0 || count > MOST_QUERIES) {
        return fail_input(error, "%s:1: there must be 1 to %d queries", file.path, MOST_QUERIES);
    }

    sample = MIN(sample, count);
    for (int i = 0; i < sample; i++) {
        int line = ints_at(queries, (int)((gint64)i * count / sample));
        if (!add_query(scenario, g_ptr_array_index(file.lines, line), grid, heuristic, error)) {
            g_prefix_error(error, "%s:%d: ", file.path, line + 1);
            return false;
        }
    }
    return true;
}

bool scenario_read_map(Scenario *scenario, const Yaml *root, GError **error) {
    g_auto(TextFile) file = {0};
    int moves = 8;
    Heuristic heuristic = HEURISTIC_ZERO;
    if (!scenario_read_moves(root, &moves, &heuristic, error) ||
        !text_file_read_beside(scenario, yaml_get(root, "map"), "map", &file, error)) {
        return false;
    }

    g_autoptr(Graph) grid = read_grid(&file, moves, error);
    if (grid == NULL) {
        return false;
    }

    const Yaml *start_node = yaml_get(root, "start");
    const Yaml *goal_node = yaml_get(root, "goal");
    bool has_queries = yaml_get(root, "queries") != NULL;
    bool lacks_goal = goal_node == NULL && !scenario->for_traversals;
    if (has_queries ? start_node != NULL || goal_node != NULL : start_node == NULL || lacks_goal) {
        return yaml_fail(root, error, "a map needs either \"start\" and \"goal\", or \"queries\"");
    }
    if (has_queries) {
        g_auto(TextFile) queries = {0};
        int sample = MOST_QUERIES;
        return yaml_int(yaml_get(root, "sample"), "sample", 1, MOST_QUERIES, &sample, error) &&
               text_file_read_beside(scenario, yaml_get(root, "queries"), "queries", &queries,
                                     error) &&
               add_queries(scenario, queries, sample, grid, heuristic, error);
    }

    int start = 0;
    int goal = NO_GOAL;
    if (!scenario_read_cell(start_node, "start", grid, &start, error) ||
        (goal_node != NULL && !scenario_read_cell(goal_node, "goal", grid, &goal, error))) {
        return false;
    }

    g_ptr_array_add(scenario->problems, problem_on_grid(grid, start, goal, heuristic));
    return true;
}

bool scenario_path_is_benchmark(const char *path) {
    g_auto(GStrv) match = text_match("\\.(map|scen)$", path);
    return match != NULL;
}

/* The path, or one beside it that differs only in case; NULL if neither exists. */
static char *find_in_any_case(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *wanted = g_path_get_basename(path);
    g_autoptr(GPtrArray) names =
        g_file_test(path, G_FILE_TEST_EXISTS) ? NULL : folder_list(folder, NULL);

    for (guint i = 0; names != NULL && i < names->len; i++) {
        if (g_ascii_strcasecmp(g_ptr_array_index(names, i), wanted) == 0) {
            return g_build_filename(folder, g_ptr_array_index(names, i), NULL);
        }
    }
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_strdup(path) : NULL;
}

/* NAME.map goes with NAME.map.scen or NAME.scen. Else the queries name their map. */
static char *map_of_queries(const TextFile *queries) {
    g_auto(GStrv) stem = text_match("^(.*?)(\\.map)?\\.scen$", queries->path);
    g_autofree char *usual = g_strconcat(stem[1], ".map", NULL);
    g_autofree char *folder = g_path_get_dirname(usual);
    char *found = find_in_any_case(usual);

    for (guint i = 0; found == NULL && i < queries->lines->len; i++) {
        g_auto(GStrv) named =
            text_match("^\\d+\\s+(?:.*/)?(.+?\\.map)\\s", g_ptr_array_index(queries->lines, i));
        if (named != NULL) {
            return g_build_filename(folder, named[1], NULL);
        }
    }
    return found != NULL ? found : g_steal_pointer(&usual);
}

static char *queries_of_map(const char *map) {
    g_autofree char *usual = g_strconcat(map, ".scen", NULL);
    g_autofree char *shorter =
        g_strdup_printf("%.*s.scen", (int)(strlen(map) - strlen(".map")), map);
    char *found = find_in_any_case(usual);
    found = found != NULL ? found : find_in_any_case(shorter);
    return found != NULL ? found : g_steal_pointer(&usual);
}

Scenario *scenario_load_benchmark(const char *path, int sample, GError **error) {
    g_auto(GStrv) parts = text_match("([^/]*?)(?:\\.map)?\\.(map|scen)$", path);
    g_autofree char *name = text_safe_line(parts[1]);
    g_autoptr(Scenario) scenario = scenario_new(name);
    scenario->file = g_strdup(path);
    scenario->about = g_strdup("");

    bool is_map = text_same_name(parts[2], "map");
    g_auto(TextFile) queries = {0};
    g_auto(TextFile) map = {0};
    if (!text_file_read(scenario, is_map ? queries_of_map(path) : g_strdup(path), &queries,
                        error)) {
        g_prefix_error(
            error, "%s",
            is_map ? "a map needs its queries, or a scenario file with a start and a goal. " : "");
        return NULL;
    }
    if (!text_file_read(scenario, is_map ? g_strdup(path) : map_of_queries(&queries), &map,
                        error)) {
        return NULL;
    }

    g_autoptr(Graph) grid = read_grid(&map, 8, error);
    sample = sample > 0 ? sample : MOST_QUERIES;
    if (grid == NULL || !add_queries(scenario, queries, sample, grid, HEURISTIC_OCTILE, error)) {
        return NULL;
    }
    return g_steal_pointer(&scenario);
}
