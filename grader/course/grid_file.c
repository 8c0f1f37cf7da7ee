/* A scenario drawn as text. */
#include "course/scenario_formats.h"

#define CELL_CHARACTERS "#.123456789SGWsg"

typedef struct {
    GString *cells;
    int width;
    int height;
    int rows_behind_wall; /* rows that begin with "#" */
    int start;            /* -1 until it is seen */
    int goal;
} Drawing;

bool scenario_read_moves(const Yaml *root, int *moves, Heuristic *heuristic, GError **error) {
    static const char *const counts[] = {"4", "8", NULL};
    int diagonal = *moves == 8;
    if (!yaml_choice(yaml_get(root, "moves"), "moves", counts, &diagonal, error)) {
        return false;
    }
    *moves = diagonal ? 8 : 4;

    int chosen = diagonal ? HEURISTIC_OCTILE : HEURISTIC_MANHATTAN;
    if (!yaml_choice(yaml_get(root, "heuristic"), "heuristic", HEURISTIC_NAMES, &chosen, error)) {
        return false;
    }

    *heuristic = (Heuristic)chosen;
    return true;
}

bool scenario_read_cell(const Yaml *node, const char *what, const Graph *grid, int *cell,
                        GError **error) {
    if (node->kind != YAML_LIST || node->count != 2) {
        return yaml_fail(node, error, "%s must be [x, y]: the column and the row, from 0", what);
    }

    int x = 0;
    int y = 0;
    if (!yaml_int(node->first, "x", 0, grid->width - 1, &x, error) ||
        !yaml_int(node->first->next, "y", 0, grid->height - 1, &y, error)) {
        return false;
    }

    *cell = y * grid->width + x;
    return !graph_is_wall(grid, *cell) ||
           yaml_fail(node, error, "%s is on a wall, at [%d, %d]", what, x, y);
}

static bool mark(const Drawing *drawing, int *place, const char *what, const Yaml *row,
                 GError **error) {
    if (*place >= 0) {
        return yaml_fail(row, error, "the grid has a second %s", what);
    }
    *place = (int)drawing->cells->len;
    return true;
}

static bool add_cell(Drawing *drawing, char cell, const Yaml *row, GError **error) {
    cell = g_ascii_toupper(cell);
    if ((cell == 'S' && !mark(drawing, &drawing->start, "start, S", row, error)) ||
        (cell == 'G' && !mark(drawing, &drawing->goal, "goal, G", row, error))) {
        return false;
    }
    g_string_append_c(drawing->cells, strchr("SG1", cell) != NULL ? CELL_OPEN : cell);
    return true;
}

/* `where` carries the row's line. Empty rows and trailing blanks are passed over. */
static bool add_row(Drawing *drawing, const char *text, size_t length, const Yaml *where,
                    GError **error) {
    while (length > 0 && g_ascii_isspace(text[length - 1])) {
        length--;
    }

    if (length == 0) {
        return true;
    }

    size_t known = strspn(text, CELL_CHARACTERS);
    if (known < length) {
        const char *odd = text + known;
        return yaml_fail(where, error,
                         "\"%.*s\" in column %zu is not a cell. Use . # S G, or a cost from 1 to 9",
                         (int)(g_utf8_next_char(odd) - odd), odd, known + 1);
    }
    if (drawing->cells->len + length > GRID_MOST_CELLS) {
        return yaml_fail(where, error, "the grid has more than %d cells", GRID_MOST_CELLS);
    }
    if (drawing->height > 0 && (int)length != drawing->width) {
        return yaml_fail(where, error, "this row has %zu cells, and the first row has %d", length,
                         drawing->width);
    }

    drawing->width = (int)length;
    drawing->height++;
    drawing->rows_behind_wall += text[0] == CELL_WALL;
    for (size_t i = 0; i < length; i++) {
        if (!add_cell(drawing, text[i], where, error)) {
            return false;
        }
    }
    return true;
}

static bool add_rows(Drawing *drawing, const Yaml *node, GError **error) {
    if (node->kind != YAML_TEXT || node->style == STYLE_FOLDED ||
        (node->style == STYLE_PLAIN && (node->text[0] == '\0' || strchr(node->text, ' ')))) {
        return yaml_fail(node, error,
                         "write \"grid: |\" and then the rows, indented. Otherwise YAML joins "
                         "rows, and reads one that starts with # as a comment");
    }

    Yaml where = *node;
    where.line += node->style == STYLE_LITERAL;
    for (const char *row = node->text; *row != '\0'; where.line += node->style == STYLE_LITERAL) {
        size_t length = strcspn(row, "\n");
        if (!add_row(drawing, row, length, &where, error)) {
            return false;
        }
        row += length + (row[length] == '\n');
    }
    return true;
}

/* Whether a line holds one row of cells, the first of them a wall. */
static bool looks_like_wall_row(const char *line, const char *end, int width) {
    int cells = 0;
    for (; line < end; line++) {
        if (*line == '\0' || *line == '\r' || (cells == 0 && strchr(" \t", *line) != NULL)) {
            continue; /* NULs are the upper halves of UTF-16. */
        }
        if (cells > 0 && g_ascii_isspace(*line) && (line + 1 == end || g_ascii_isspace(line[1]))) {
            continue;
        }
        if (strchr(cells == 0 ? "#" : CELL_CHARACTERS, *line) == NULL) {
            return false;
        }
        cells++;
    }

    return cells > 1 && ABS(cells - width) <= 2; /* It may be ragged too. */
}

/* YAML drops a row that starts with # unless it is inside the block, and says nothing. Only the
 * file's own lines can show that one went missing. */
static bool check_no_row_lost(const Drawing *drawing, const YamlFile *file, const Yaml *grid,
                              GError **error) {
    const Yaml *key = file->root->first;
    while (key->value != grid) {
        key = key->next;
    }

    size_t size = 0;
    const char *line = g_bytes_get_data(file->source, &size);
    const char *end = line + size;
    Yaml where = *grid;
    int seen = 0;

    for (int number = 1; line < end && (key->next == NULL || number < key->next->line); number++) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        line_end = line_end != NULL ? line_end : end;
        if (number > key->line && looks_like_wall_row(line, line_end, drawing->width)) {
            where.line = number;
            seen++;
        }
        line = line_end + 1;
    }

    return seen <= drawing->rows_behind_wall ||
           yaml_fail(&where, error,
                     "YAML read a row of the grid as a comment. Write \"grid: |\", and indent "
                     "every row by the same amount");
}

static bool read_drawing(Drawing *drawing, const YamlFile *file, GError **error) {
    const Yaml *grid = yaml_get(file->root, "grid");
    if (grid->kind == YAML_LIST) {
        FOR_EACH_YAML (row, grid) {
            if (!add_rows(drawing, row, error)) {
                return false;
            }
        }
    } else if (!add_rows(drawing, grid, error)) {
        return false;
    }

    if (drawing->height == 0) {
        return yaml_fail(grid, error, "the grid is empty. Indent its rows under \"grid: |\"");
    }
    return grid->kind == YAML_LIST || check_no_row_lost(drawing, file, grid, error);
}

static bool place(const Yaml *root, const char *key, const Graph *grid, int *cell, GError **error) {
    const Yaml *node = yaml_get(root, key);
    char letter = g_ascii_toupper(key[0]);
    if (node == NULL) {
        return *cell >= 0 ||
               yaml_fail(yaml_get(root, "grid"), error,
                         "the grid has no %s. Mark it %c, or add \"%s: [x, y]\"", key, letter, key);
    }

    int drawn = *cell;
    return scenario_read_cell(node, key, grid, cell, error) &&
           (drawn < 0 || drawn == *cell ||
            yaml_fail(node, error, "there are two %ss: this one, and the %c in the grid", key,
                      letter));
}

bool scenario_read_grid(Scenario *scenario, const YamlFile *file, GError **error) {
    g_autoptr(GString) cells = g_string_new(NULL);
    Drawing drawing = {.cells = cells, .start = -1, .goal = NO_GOAL};
    int moves = 4;
    Heuristic heuristic = HEURISTIC_ZERO;

    if (!scenario_read_moves(file->root, &moves, &heuristic, error) ||
        !read_drawing(&drawing, file, error)) {
        return false;
    }

    g_autoptr(Graph) grid = graph_from_cells(cells->str, drawing.width, drawing.height, moves);
    bool needs_goal = !scenario->for_traversals || yaml_get(file->root, "goal") != NULL;
    if (!place(file->root, "start", grid, &drawing.start, error) ||
        (needs_goal && !place(file->root, "goal", grid, &drawing.goal, error))) {
        return false;
    }

    g_ptr_array_add(scenario->problems,
                    problem_on_grid(grid, drawing.start, drawing.goal, heuristic));
    return true;
}
