/* A heap keyed by depth in place of a queue. Each level comes out by falling node number. */
#include "heap.h"
#include "path.h"

Path bfs(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    int *level = calloc(n, sizeof *level);
    Node *parent = malloc(n * sizeof *parent);
    Heap heap = heap_make(n);
    Path path = NO_PATH;

    heap_offer(&heap, start, level[start] = 1, 0);
    while (heap.size && !path.length) {
        Node u = heap_take(&heap);
        graph_visit(graph, u);
        if (u == goal)
            path = path_from_parents(parent, start, goal);
        for (int i = 0, degree = graph_degree(graph, u); i < degree; i++) {
            Node v = graph_edge(graph, u, (i + u) % degree).to;
            if (level[v])
                continue;
            parent[v] = u;
            heap_offer(&heap, v, level[v] = level[u] + 1, -v);
        }
    }
    heap_drop(&heap);
    free(parent);
    free(level);
    return path;
}
