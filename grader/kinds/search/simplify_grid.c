#include "kinds/search/simplify.h"

enum { MOST_CELLS_AS_GRAPH = 400 };

/* Cuts out `count` rows or columns from `first` on, if neither end lies in them. */
static void cut_lines(const Problem *problem, bool rows, int first, int count, GPtrArray *simpler) {
    const Graph *grid = problem->graph;
    g_autoptr(GString) cells = g_string_new(NULL);
    int start = -1;
    int goal = NO_GOAL;

    for (int cell = 0; cell < grid->node_count; cell++) {
        int line = rows ? cell / grid->width : cell % grid->width;
        if (line < first || line >= first + count) {
            start = cell == problem->start ? (int)cells->len : start;
            goal = cell == problem->goal ? (int)cells->len : goal;
            g_string_append_c(cells, grid->cells[cell]);
        }
    }

    if (start >= 0 && (goal != NO_GOAL || problem->goal == NO_GOAL)) {
        int width = rows ? grid->width : grid->width - count;
        g_autoptr(Graph) cut =
            graph_from_cells(cells->str, width, (int)cells->len / width, grid->moves);
        g_ptr_array_add(simpler, problem_on_grid(cut, start, goal, problem->heuristic));
    }
}

static void cut_chunks(const Problem *problem, GPtrArray *simpler) {
    const Graph *grid = problem->graph;
    int most_parts = grid->node_count > MOST_CELLS_AS_GRAPH ? 4 : G_MAXINT;
    for (int rows = 0; rows <= 1; rows++) {
        int lines = rows ? grid->height : grid->width;
        for (int count = lines / 2; count > 0 && lines / count <= most_parts; count /= 2) {
            for (int first = 0; first + count <= lines; first += count) {
                cut_lines(problem, rows, first, count, simpler);
            }
        }
    }
}

/* The same search, with the walls left out. Its nodes can then go one at a time. */
static void turn_into_graph(const Problem *problem, GPtrArray *simpler) {
    const Graph *grid = problem->graph;
    g_autofree int *number = g_new(int, (gsize)grid->node_count);
    g_autofree double *estimates = g_new(double, (gsize)grid->node_count);
    int count = 0;

    for (int cell = 0; cell < grid->node_count; cell++) {
        number[cell] = count;
        estimates[count] = problem_estimate(problem, cell);
        count += !graph_is_wall(grid, cell);
    }

    g_autoptr(GArray) links = graph_links(grid);
    for (guint i = 0; i < links->len; i++) {
        Link *link = &g_array_index(links, Link, i);
        *link = (Link){number[link->from], number[link->to], link->cost};
    }

    g_autoptr(Graph) graph = graph_from_links(count, links, NULL);
    int goal = problem->goal != NO_GOAL ? number[problem->goal] : NO_GOAL;
    g_ptr_array_add(simpler, problem_on_graph(graph, number[problem->start], goal, estimates));
}

static void clear_cells(const Problem *problem, GPtrArray *simpler) {
    const Graph *grid = problem->graph;
    for (int cell = 0; cell < grid->node_count; cell++) {
        if (grid->cells[cell] != CELL_OPEN) {
            g_autofree char *cells = g_strdup(grid->cells);
            cells[cell] = CELL_OPEN;
            g_autoptr(Graph) cleared =
                graph_from_cells(cells, grid->width, grid->height, grid->moves);
            g_ptr_array_add(simpler, problem_on_grid(cleared, problem->start, problem->goal,
                                                     problem->heuristic));
        }
    }
}

void simplify_grid(const Problem *problem, SimplifyStage stage, GPtrArray *simpler) {
    int cells = problem->graph->node_count;
    if (stage == SIMPLIFY_NODES) {
        cut_chunks(problem, simpler);
    } else if (stage == SIMPLIFY_ARCS && cells > SMALL_ENOUGH_NODES &&
               cells <= MOST_CELLS_AS_GRAPH) {
        turn_into_graph(problem, simpler);
    } else if (stage == SIMPLIFY_NUMBERS && cells <= SIMPLIFY_ONE_BY_ONE_NODES) {
        clear_cells(problem, simpler);
    }
}
