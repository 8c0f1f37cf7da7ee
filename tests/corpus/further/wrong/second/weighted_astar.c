/* Wrong: the weight is on g, not on h. */
#include "path.h"
#include "pqueue.h"
#include "search.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

Path weighted_astar(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    double *g = malloc(n * sizeof *g);
    Node *parent = malloc(n * sizeof *parent);
    bool *closed = calloc(n, sizeof *closed);
    for (int i = 0; i < n; i++) {
        g[i] = INFINITY;
        parent[i] = NO_NODE;
    }
    PQueue *open = pqueue_new();
    g[start] = 0;
    pqueue_push(open, start, 0);
    while (!pqueue_is_empty(open)) {
        Node node = pqueue_pop(open);
        if (closed[node]) continue;
        closed[node] = true;
        graph_visit(graph, node);
        if (node == goal) break;
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Edge e = graph_edge(graph, node, i);
            if (closed[e.to] || g[node] + e.cost >= g[e.to]) continue;
            g[e.to] = g[node] + e.cost;
            parent[e.to] = node;
            pqueue_push(open, e.to, 2 * g[e.to] + graph_estimate(graph, e.to));
        }
    }
    Path path = path_from_parents(parent, start, goal);
    pqueue_free(open);
    free(g);
    free(parent);
    free(closed);
    return path;
}
