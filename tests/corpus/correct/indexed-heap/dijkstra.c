/* Queues every node at infinity, uses decrease-key, and stops at the first infinite key. */
#include "heap.h"
#include "path.h"
#include <math.h>

Path dijkstra(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    double *dist = malloc(n * sizeof *dist);
    Node *parent = malloc(n * sizeof *parent);
    Heap heap = heap_make(n);
    for (Node v = 0; v < n; v++) {
        parent[v] = NO_NODE;
        heap_offer(&heap, v, dist[v] = v == start ? 0 : INFINITY, v);
    }
    while (heap.size) {
        Node u = heap_take(&heap);
        if (isinf(dist[u]))
            break;
        graph_visit(graph, u);
        if (u == goal)
            break;
        for (int i = 0, degree = graph_degree(graph, u); i < degree; i++) {
            Edge e = graph_edge(graph, u, (i + u) % degree);
            if (dist[u] + e.cost < dist[e.to]) {
                parent[e.to] = u;
                heap_offer(&heap, e.to, dist[e.to] = dist[u] + e.cost, e.to);
            }
        }
    }
    Path path = path_from_parents(parent, start, goal);
    heap_drop(&heap);
    free(parent);
    free(dist);
    return path;
}
