/* Reopens, and spots a stale entry by f alone. When rounding lowers g but not f, both entries
 * pass that test and the node is visited once more. */
#include "lazy.h"
#include "path.h"
#include <math.h>
#include <stdlib.h>

Path astar(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph), size = 0, room = 1, serial = 0;
    double g[n];
    Node parent[n];
    Item *heap = malloc(sizeof *heap);
    Path path = NO_PATH;
    for (int v = 0; v < n; v++)
        g[v] = v == start ? 0 : INFINITY;
    put(heap, &size, (Item){graph_estimate(graph, start), start, serial++});
    while (size) {
        Item at = get(heap, &size);
        Node u = at.node;
        if (at.key > g[u] + graph_estimate(graph, u))
            continue;
        graph_visit(graph, u);
        if (u == goal) {
            path = path_from_parents(parent, start, goal);
            goto cleanup;
        }
        for (int i = 0; i < graph_degree(graph, u); i++) {
            Edge e = graph_edge(graph, u, i);
            if (!(g[u] + e.cost < g[e.to]))
                continue;
            g[e.to] = g[u] + e.cost;
            parent[e.to] = u;
            if (size == room)
                heap = realloc(heap, (room *= 2) * sizeof *heap);
            put(heap, &size, (Item){g[e.to] + graph_estimate(graph, e.to), e.to, serial++});
        }
    }
cleanup:
    free(heap);
    return path;
}
