/* Lazy deletion by a stale-cost test, with no closed flag. The heap is a VLA of E + 1 items. */
#include "lazy.h"
#include "path.h"
#include <math.h>

Path dijkstra(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph), size = 0, serial = 0;
    Item heap[graph_edge_count(graph) + 1], at;
    double dist[n];
    Node parent[n];
    for (int v = 0; v < n; v++)
        dist[v] = INFINITY;
    put(heap, &size, (Item){dist[start] = 0, start, serial++});
next:
    if (size == 0)
        return NO_PATH;
    at = get(heap, &size);
    if (at.key > dist[at.node])
        goto next;
    graph_visit(graph, at.node);
    if (at.node == goal)
        return path_from_parents(parent, start, goal);
    for (int i = 0; i < graph_degree(graph, at.node); i++) {
        Node v = graph_edge(graph, at.node, i).to;
        double d = at.key + graph_edge(graph, at.node, i).cost;
        if (d < dist[v]) {
            parent[v] = at.node;
            put(heap, &size, (Item){dist[v] = d, v, serial++});
        }
    }
    goto next;
}
