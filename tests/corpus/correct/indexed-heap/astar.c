/* Decrease-key with reopening and no closed list. Ties in f go to the lowest h. */
#include "heap.h"
#include "path.h"
#include <math.h>

Path astar(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    double *g = malloc(n * sizeof *g);
    Node *parent = malloc(n * sizeof *parent);
    Heap heap = heap_make(n);
    for (Node v = 0; v < n; v++) {
        parent[v] = NO_NODE;
        g[v] = INFINITY;
    }
    heap_offer(&heap, start, g[start] = 0, 0);
    while (heap.size) {
        Node u = heap_take(&heap);
        graph_visit(graph, u);
        if (u == goal)
            break;
        for (int i = 0, degree = graph_degree(graph, u); i < degree; i++) {
            Edge e = graph_edge(graph, u, (i + u) % degree);
            if (g[u] + e.cost < g[e.to]) {
                double h = graph_estimate(graph, e.to);
                parent[e.to] = u;
                g[e.to] = g[u] + e.cost;
                heap_offer(&heap, e.to, g[e.to] + h, h);
            }
        }
    }
    Path path = path_from_parents(parent, start, goal);
    heap_drop(&heap);
    free(parent);
    free(g);
    return path;
}
