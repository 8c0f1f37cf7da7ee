/* A closed list that never reopens. Relaxes on <=, and a negative g means "no route yet". */
#include "path.h"
#include "pqueue.h"
#include <stdlib.h>

Path astar(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    char *closed = calloc(n, 1);
    Node *parent = calloc(n, sizeof *parent);
    double *g = malloc(n * sizeof *g);
    for (int i = 0; i < n; i++)
        g[i] = i == start ? 0 : -1;

    PQueue *open = pqueue_new();
    pqueue_push(open, start, 0);
    while (!closed[goal] && !pqueue_is_empty(open)) {
        Node u = pqueue_pop(open);
        if (closed[u])
            continue;
        closed[u] = 1;
        graph_visit(graph, u);
        for (int i = graph_degree(graph, u); i--;) {
            Edge e = graph_edge(graph, u, i);
            if (closed[e.to])
                continue;
            if (g[e.to] < 0 || g[u] + e.cost <= g[e.to]) {
                g[e.to] = g[u] + e.cost;
                parent[e.to] = u;
                pqueue_push(open, e.to, g[e.to] + graph_estimate(graph, e.to));
            }
        }
    }
    Path path = closed[goal] ? path_from_parents(parent, start, goal) : NO_PATH;
    pqueue_free(open);
    free(g);
    free(parent);
    free(closed);
    return path;
}
