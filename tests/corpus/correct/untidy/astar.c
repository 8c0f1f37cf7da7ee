/* Updates the g and parent of a closed node but never reopens it, so the path can be cheaper
 * than g(goal). Has a leftover main that calls astar. */
#include "path.h"
#include "pqueue.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

double *make_array(int n) {
    double *a = malloc(n * sizeof(double));
    for (int i = 0; i < n; i++)
        a[i] = INFINITY;
    return a;
}

Path astar(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph), expanded = 0;
    int *prev = calloc(n, sizeof(int)), *closed = calloc(n, sizeof(int));
    double *g = make_array(n);
    PQueue *pq = pqueue_new();
    pqueue_push(pq, start, g[start] = 0);
    while (!closed[goal] && !pqueue_is_empty(pq)) {
        int cur = pqueue_pop(pq);
        if (closed[cur]++)
            continue;
        graph_visit(graph, cur);
        expanded++;
        for (int i = 0; i < graph_degree(graph, cur); i++) {
            Edge e = graph_edge(graph, cur, i);
            if (g[cur] + e.cost < g[e.to]) {
                g[e.to] = g[cur] + e.cost;
                prev[e.to] = cur;
                pqueue_push(pq, e.to, g[e.to] + graph_estimate(graph, e.to));
            }
        }
    }
    fprintf(stderr, "expanded %d, cost %f\n", expanded, g[goal]);
    Path p = closed[goal] ? path_from_parents(prev, start, goal) : NO_PATH;
    pqueue_free(pq);
    free(prev), free(closed), free(g);
    return p;
}

int main(int argc, char **argv) {
    return astar(NULL, 0, 1).length;
}
