/* Pushes an open node again each time it is seen, and keeps the last parent. */
#include "path.h"
#include "pqueue.h"
#include <stdlib.h>

Path greedy(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    char *closed = calloc(n, 1);
    Node *parent = calloc(n, sizeof *parent);

    PQueue *open = pqueue_new();
    pqueue_push(open, start, 0);
    while (!closed[goal] && !pqueue_is_empty(open)) {
        Node u = pqueue_pop(open);
        if (closed[u])
            continue;
        closed[u] = 1;
        graph_visit(graph, u);
        for (int i = graph_degree(graph, u); i--;) {
            Node v = graph_edge(graph, u, i).to;
            if (closed[v])
                continue;
            parent[v] = u;
            pqueue_push(open, v, graph_estimate(graph, v));
        }
    }
    Path path = closed[goal] ? path_from_parents(parent, start, goal) : NO_PATH;
    pqueue_free(open);
    free(parent);
    free(closed);
    return path;
}
