/* Relaxes on <= and skips closed neighbours, so the last of equal routes wins. */
#include "path.h"
#include "pqueue.h"
#include <float.h>
#include <stdlib.h>

Path dijkstra(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    char *closed = calloc(n, 1);
    Node *parent = calloc(n, sizeof *parent);
    double *dist = malloc(n * sizeof *dist);
    for (int i = 0; i < n; i++)
        dist[i] = i == start ? 0 : DBL_MAX;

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
            if (!closed[e.to] && dist[u] + e.cost <= dist[e.to]) {
                parent[e.to] = u;
                pqueue_push(open, e.to, dist[e.to] = dist[u] + e.cost);
            }
        }
    }
    Path path = closed[goal] ? path_from_parents(parent, start, goal) : NO_PATH;
    pqueue_free(open);
    free(dist);
    free(parent);
    free(closed);
    return path;
}
