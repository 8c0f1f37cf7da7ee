/* A scenario that points to a maze in a text file, and says what its characters mean. */
#include "base/each.h"
#include "course/scenario_formats.h"
#include "course/text_file.h"

#include <string.h>

typedef enum { PART_WALL, PART_START, PART_GOAL, PART_OPEN, PART_COUNT } Part;

static const char *const PART_KEYS[] = {"wall", "start", "goal", "open"};

typedef struct {
    const char *characters[PART_COUNT];
    int places[PART_COUNT]; /* the cells of the start and the goal; -1 until seen */
    GString *cells;
    int width;
    int height;
} Maze;

/* The first part that has this character, or PART_COUNT. */
static Part part_of(const Maze *maze, gunichar character) {
    Part part = 0;
    while (part < PART_COUNT && g_utf8_strchr(maze->characters[part], -1, character) == NULL) {
        part++;
    }
    return part;
}

static bool read_characters(Maze *maze, const Yaml *root, GError **error) {
    for (Part part = 0; part < PART_COUNT; part++) {
        const char *key = PART_KEYS[part];
        const Yaml *node = yaml_get(root, key);
        bool is_optional = part == PART_OPEN || part == PART_GOAL;
        if (node == NULL && is_optional) {
            continue;
        }
        if (node == NULL || node->text[0] == '\0') {
            return yaml_fail(node != NULL ? node : root, error,
                             "name the maze's %s character in quotes, as in %s: \"%c\"", key, key,
                             "#SG "[part]);
        }

        for (const char *at = node->text; *at != '\0'; at = g_utf8_next_char(at)) {
            Part earlier = part_of(maze, g_utf8_get_char(at));
            if (earlier < part) {
                return yaml_fail(node, error, "one character stands for both %s and %s",
                                 PART_KEYS[earlier], key);
            }
        }
        maze->characters[part] = node->text;
    }
    return true;
}

static bool add_cell(Maze *maze, const char *at, int column, GError **error) {
    Part part = part_of(maze, g_utf8_get_char(at));
    if (part == PART_COUNT && *at != ' ') {
        return fail_input(
            error, "\"%.*s\" in column %d has no meaning. If it is floor, list it under \"open\"",
            (int)(g_utf8_next_char(at) - at), at, column);
    }
    if (part == PART_START || part == PART_GOAL) {
        if (maze->places[part] >= 0) {
            return fail_input(error, "column %d holds a second %s, and a maze has one", column,
                              PART_KEYS[part]);
        }
        maze->places[part] = (int)maze->cells->len;
    }

    g_string_append_c(maze->cells, part == PART_WALL ? CELL_WALL : CELL_OPEN);
    return true;
}

static bool add_row(Maze *maze, const char *row, GError **error) {
    if (!g_utf8_validate(row, -1, NULL)) {
        return fail_input(error, "this is not UTF-8. Save it so");
    }

    int length = (int)g_utf8_strlen(row, -1);
    if (maze->height > 0 && length != maze->width) {
        return fail_input(error, "this row has %d cells, and the first row has %d", length,
                          maze->width);
    }
    if (maze->cells->len + (size_t)length > GRID_MOST_CELLS) {
        return fail_input(error, "the maze has more than %d cells", GRID_MOST_CELLS);
    }

    maze->width = length;
    maze->height++;
    for (int column = 1; *row != '\0'; row = g_utf8_next_char(row), column++) {
        if (!add_cell(maze, row, column, error)) {
            return false;
        }
    }
    return true;
}

/* Spaces at the end of a row are floor if they square the maze off, and otherwise stray. */
static bool needs_trailing_spaces(const TextFile *file) {
    long width = -1;
    bool is_ragged_without = false;
    FOR_EACH (char, line, file->lines) {
        g_autofree char *trimmed = g_strchomp(g_strdup(line));
        if (trimmed[0] != '\0' && g_utf8_validate(trimmed, -1, NULL)) {
            is_ragged_without |= width >= 0 && g_utf8_strlen(trimmed, -1) != width;
            width = g_utf8_strlen(trimmed, -1);
        }
    }
    return is_ragged_without;
}

static bool read_rows(Maze *maze, const TextFile *file, GError **error) {
    bool keeps_spaces = needs_trailing_spaces(file);
    for (guint line = 0; line < file->lines->len; line++) {
        char *row = g_ptr_array_index(file->lines, line);

        /* A row of nothing but spaces is floor, if it is as wide as the maze. */
        bool is_floor = (int)strspn(row, " ") == maze->width && row[maze->width] == '\0';
        if (!keeps_spaces && !is_floor) {
            g_strchomp(row);
        }

        if (row[0] != '\0' && !add_row(maze, row, error)) {
            g_prefix_error(error, "%s:%u: ", file->path, line + 1);
            return false;
        }
    }
    return true;
}

bool scenario_read_maze(Scenario *scenario, const Yaml *root, GError **error) {
    g_autoptr(GString) cells = g_string_new(NULL);
    Maze maze = {.characters = {"", "", "", ""}, .places = {-1, -1, NO_GOAL, -1}, .cells = cells};
    g_auto(TextFile) file = {.keeps_spaces = true};
    int moves = 4;
    Heuristic heuristic = HEURISTIC_ZERO;

    if (!scenario_read_moves(root, &moves, &heuristic, error) ||
        !read_characters(&maze, root, error) ||
        (!scenario->for_traversals && yaml_need(root, "goal", error) == NULL) ||
        !text_file_read_beside(scenario, yaml_get(root, "maze"), "maze", &file, error) ||
        !read_rows(&maze, &file, error)) {
        return false;
    }

    for (Part part = PART_START; part <= PART_GOAL; part++) {
        const Yaml *node = yaml_get(root, PART_KEYS[part]);
        if (node != NULL && maze.places[part] < 0) {
            return yaml_fail(node, error, "%s has no %s, \"%s\"", file.path, PART_KEYS[part],
                             node->text);
        }
    }

    g_autoptr(Graph) grid = graph_from_cells(cells->str, maze.width, maze.height, moves);
    g_ptr_array_add(scenario->problems, problem_on_grid(grid, maze.places[PART_START],
                                                        maze.places[PART_GOAL], heuristic));
    return true;
}
