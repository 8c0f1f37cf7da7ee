/* Reads every estimate up front into a VLA. Neighbours are read twice: to mark, then to push. */
#include "lazy.h"
#include "path.h"

Path greedy(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph), size = 0, serial = 0;
    Item heap[n];
    double h[n];
    Node parent[n], u = start;
    char queued[n];
    for (int v = 0; v < n; v++) {
        h[v] = graph_estimate(graph, v);
        queued[v] = v == start;
    }
expand:
    graph_visit(graph, u);
    if (u == goal)
        return path_from_parents(parent, start, goal);
    for (int i = 0; i < graph_degree(graph, u); i++)
        if (!queued[graph_edge(graph, u, i).to])
            parent[graph_edge(graph, u, i).to] = u;
    for (int i = 0; i < graph_degree(graph, u); i++) {
        Node v = graph_edge(graph, u, i).to;
        if (!queued[v])
            put(heap, &size, (Item){h[v], v, serial++});
        queued[v] = 1;
    }
    if (size == 0)
        return NO_PATH;
    u = get(heap, &size).node;
    goto expand;
}
