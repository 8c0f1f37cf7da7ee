/* A heap in place of a stack: seeing a node again lowers its key to minus the current time. */
#include "heap.h"
#include "path.h"

Path dfs(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph), now = 0;
    int *taken_at = calloc(n, sizeof *taken_at);
    Node *parent = malloc(n * sizeof *parent);
    Heap heap = heap_make(n);

    heap_offer(&heap, start, 0, 0);
    while (heap.size && !taken_at[goal]) {
        Node u = heap_take(&heap);
        taken_at[u] = ++now;
        graph_visit(graph, u);
        for (int i = 0; i < graph_degree(graph, u); i++) {
            Node v = graph_edge(graph, u, i).to;
            if (taken_at[v])
                continue;
            parent[v] = u;
            heap_offer(&heap, v, -now, v * 7 % 5);
        }
    }
    Path path = taken_at[goal] ? path_from_parents(parent, start, goal) : NO_PATH;
    heap_drop(&heap);
    free(parent);
    free(taken_at);
    return path;
}
