/* Writes a problem as a scenario file. */
#include "base/text.h"
#include "model/problem.h"

static void append_name(GString *out, const Graph *graph, int node) {
    g_autofree char *name = graph_node_name(graph, node);
    if (name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")] == '\0') {
        g_string_append(out, name);
        return;
    }

    g_autoptr(GString) quoted = g_string_new(name);
    g_string_replace(quoted, "'", "''", 0);
    g_string_append_printf(out, "'%s'", quoted->str);
}

static void append_number(GString *out, double value) {
    g_autofree char *text = text_exact_number(value);
    g_string_append(out, text);
}

static void append_cell(GString *out, const char *key, const Graph *grid, int cell) {
    g_string_append_printf(out, "%s: [%d, %d]\n", key, cell % grid->width, cell / grid->width);
}

static void append_grid(GString *out, const Problem *problem) {
    const Graph *grid = problem->graph;
    g_autofree char *cells = g_strdup(grid->cells);

    /* S and G are cells of cost 1, and one cell cannot show both. */
    bool has_goal = problem->goal != NO_GOAL;
    bool marked = has_goal && problem->start != problem->goal &&
                  cells[problem->start] == CELL_OPEN && cells[problem->goal] == CELL_OPEN;
    if (marked) {
        cells[problem->start] = 'S';
        cells[problem->goal] = 'G';
    }

    g_string_append(out, "grid: |\n");
    for (int row = 0; row < grid->node_count; row += grid->width) {
        g_string_append_printf(out, "  %.*s\n", grid->width, cells + row);
    }

    if (!marked) {
        append_cell(out, "start", grid, problem->start);
    }
    if (!marked && has_goal) {
        append_cell(out, "goal", grid, problem->goal);
    }

    g_string_append_printf(out, "moves: %d\nheuristic: %s\n", grid->moves,
                           HEURISTIC_NAMES[problem->heuristic]);
}

static void append_edges(GString *out, const Graph *graph) {
    g_string_append(out, graph->arc_count == 0 ? "edges: []\n" : "edges:\n");
    for (int node = 0; node < graph->node_count; node++) {
        FOR_EACH_ARC (arc, graph, node) {
            g_string_append(out, "  - [");
            append_name(out, graph, node);
            g_string_append(out, ", ");
            append_name(out, graph, arc->to);
            g_string_append(out, ", ");
            append_number(out, arc->cost);
            g_string_append(out, "]\n");
        }
    }
}

static void append_graph(GString *out, const Problem *problem) {
    const Graph *graph = problem->graph;
    g_string_append(out, "start: ");
    append_name(out, graph, problem->start);
    if (problem->goal != NO_GOAL) {
        g_string_append(out, "\ngoal: ");
        append_name(out, graph, problem->goal);
    }
    g_string_append(out, "\ndirected: true\nnodes: [");

    for (int node = 0; node < graph->node_count; node++) {
        append_name(out, graph, node);
        g_string_append(out, node + 1 < graph->node_count ? ", " : "]\n");
    }

    append_edges(out, graph);
    for (int node = 0; problem->estimates != NULL && node < graph->node_count; node++) {
        g_string_append(out, node == 0 ? "estimates: {" : "");
        append_name(out, graph, node);
        g_string_append(out, ": ");
        append_number(out, problem->estimates[node]);
        g_string_append(out, node + 1 < graph->node_count ? ", " : "}\n");
    }
}

char *problem_to_yaml(const Problem *problem) {
    GString *out = g_string_new(NULL);
    if (problem->graph->cells != NULL) {
        append_grid(out, problem);
    } else {
        append_graph(out, problem);
    }
    return g_string_free(out, FALSE);
}
