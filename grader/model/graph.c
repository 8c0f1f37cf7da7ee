#include "model/graph.h"

#include "base/distance.h"
#include "base/heap.h"

#include <math.h>

static Graph *graph_new(int node_count, size_t most_arcs) {
    Graph *graph = g_atomic_rc_box_new0(Graph);
    graph->node_count = node_count;
    graph->first = g_new0(int, (gsize)node_count + 1);
    graph->arcs = g_new0(Arc, most_arcs + 1);
    return graph;
}

Graph *graph_from_links(int node_count, const GArray *links, GPtrArray *names) {
    Graph *graph = graph_new(node_count, links->len);
    graph->arc_count = (int)links->len;
    graph->names = names != NULL ? g_ptr_array_ref(names) : NULL;
    for (guint i = 0; i < links->len; i++) {
        graph->first[g_array_index(links, Link, i).from]++;
        graph->has_negative_cost |= g_array_index(links, Link, i).cost < 0;
    }

    for (int node = 1; node <= node_count; node++) {
        graph->first[node] += graph->first[node - 1];
    }

    for (guint i = links->len; i-- > 0;) {
        Link link = g_array_index(links, Link, i);
        graph->arcs[--graph->first[link.from]] = (Arc){link.to, link.cost};
    }
    return graph;
}

/* Whether a move from a cell of this kind may pass over (x, y). Water joins only water. */
static bool can_enter(const Graph *grid, char from, int x, int y) {
    if (x < 0 || y < 0 || x >= grid->width || y >= grid->height) {
        return false;
    }
    char cell = grid->cells[y * grid->width + x];
    return cell != CELL_WALL && (cell == CELL_WATER) == (from == CELL_WATER);
}

static void add_moves(Graph *grid, int node) {
    static const int steps[8][2] = {{0, -1}, {1, 0}, {0, 1},  {-1, 0},
                                    {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    char from = grid->cells[node];
    int x = node % grid->width;
    int y = node / grid->width;

    for (int i = 0; i < grid->moves && from != CELL_WALL; i++) {
        int to_x = x + steps[i][0];
        int to_y = y + steps[i][1];
        if (can_enter(grid, from, to_x, to_y) && can_enter(grid, from, to_x, y) &&
            can_enter(grid, from, x, to_y)) {
            int to = to_y * grid->width + to_x;
            double cost = g_ascii_isdigit(grid->cells[to]) ? grid->cells[to] - '0' : 1;
            grid->arcs[grid->arc_count++] = (Arc){to, i < 4 ? cost : cost * M_SQRT2};
        }
    }
}

Graph *graph_from_cells(const char *cells, int width, int height, int moves) {
    g_assert(moves == 4 || moves == 8);
    int node_count = width * height;
    Graph *grid = graph_new(node_count, (size_t)node_count * (size_t)moves);
    grid->cells = g_strndup(cells, (size_t)node_count);
    grid->width = width;
    grid->height = height;
    grid->moves = moves;

    for (int node = 0; node < node_count; node++) {
        add_moves(grid, node);
        grid->first[node + 1] = grid->arc_count;
    }
    return grid;
}

void graph_clear(void *data) {
    Graph *graph = data;
    g_free(graph->first);
    g_free(graph->arcs);
    g_free(graph->cells);
    g_clear_pointer(&graph->names, g_ptr_array_unref);
}

GArray *links_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Link));
}

void links_add(GArray *links, int from, int to, double cost) {
    Link link = {from, to, cost};
    g_array_append_val(links, link);
}

GArray *graph_links(const Graph *graph) {
    GArray *links = links_new();
    for (int node = 0; node < graph->node_count; node++) {
        FOR_EACH_ARC (arc, graph, node) {
            links_add(links, node, arc->to, arc->cost);
        }
    }
    return links;
}

Graph *graph_reversed(const Graph *graph) {
    g_autoptr(GArray) links = graph_links(graph);
    for (guint i = 0; i < links->len; i++) {
        Link *link = &g_array_index(links, Link, i);
        *link = (Link){link->to, link->from, link->cost};
    }
    return graph_from_links(graph->node_count, links, NULL);
}

double graph_step_cost(const Graph *graph, int from, int to) {
    double least = INFINITY;
    FOR_EACH_ARC (arc, graph, from) {
        if (arc->to == to && arc->cost < least) {
            least = arc->cost;
        }
    }
    return least;
}

char *graph_node_name(const Graph *graph, int node) {
    if (!graph_has_node(graph, node)) {
        return g_strdup_printf("%d", node);
    }
    if (graph->cells != NULL) {
        return g_strdup_printf("(%d,%d)", node % graph->width, node / graph->width);
    }
    if (graph->names != NULL) {
        return g_strdup(g_ptr_array_index(graph->names, node));
    }
    return node < 26 ? g_strdup_printf("%c", 'A' + node) : g_strdup_printf("N%d", node);
}

/* Bellman and Ford's rounds. Returns whether the costs settled, as they do unless a cycle is
 * negative. */
static bool settle_costs(const Graph *graph, double *costs) {
    bool is_settled = false;

    for (int round = 0; round <= graph->node_count && !is_settled; round++) {
        is_settled = true;
        for (int node = 0; node < graph->node_count; node++) {
            FOR_EACH_ARC (arc, graph, node) {
                if (costs[node] + arc->cost < costs[arc->to]) {
                    costs[arc->to] = costs[node] + arc->cost;
                    is_settled = false;
                }
            }
        }
    }
    return is_settled;
}

bool graph_has_negative_cycle(const Graph *graph) {
    g_autofree double *costs = g_new0(double, (gsize)graph->node_count);
    return graph->has_negative_cost && !settle_costs(graph, costs);
}

/* Unless `last` is -1, only that node's cost is sure. */
static double *costs_from(const Graph *graph, int source, int last, Heuristic guide) {
    double *costs = g_new(double, (gsize)graph->node_count);
    for (int node = 0; node < graph->node_count; node++) {
        costs[node] = INFINITY;
    }

    if (graph->has_negative_cost) {
        costs[source] = 0;
        settle_costs(graph, costs);
        return costs;
    }

    g_autoptr(Heap) waiting = heap_new(graph->node_count);
    heap_set(waiting, source, costs[source] = 0);
    while (waiting->count > 0 && waiting->entries[0].item != last) {
        int node = waiting->entries[0].item;
        heap_remove(waiting, node);
        FOR_EACH_ARC (arc, graph, node) {
            double cost = costs[node] + arc->cost;
            if (cost < costs[arc->to]) {
                costs[arc->to] = cost;
                heap_set(waiting, arc->to,
                         cost + distance_between(guide, graph->width, arc->to, last));
            }
        }
    }

    return costs;
}

double *graph_costs_from(const Graph *graph, int source) {
    return costs_from(graph, source, -1, HEURISTIC_ZERO);
}

double graph_least_cost(const Graph *graph, int source, int goal) {
    Heuristic guide = HEURISTIC_ZERO;
    if (graph->cells != NULL) { /* No step on a grid costs less than its length. */
        guide = graph->moves == 4 ? HEURISTIC_MANHATTAN : HEURISTIC_OCTILE;
    }

    g_autofree double *costs = costs_from(graph, source, goal, guide);
    return costs[goal];
}
