/* Its own non-static path_from_parents with another signature, start == goal handled first, and
 * a relaxation that runs before the visit is reported. */
#include "pqueue.h"
#include <stdio.h>
#include <stdlib.h>

#define INF 1e300

Path path_from_parents(int *prev, int goal) {
    Path p = {0};
    for (int v = goal; v != -1; v = prev[v])
        p.length++;
    p.nodes = malloc(p.length * sizeof(int));
    for (int v = goal, i = p.length; v != -1; v = prev[v])
        p.nodes[--i] = v;
    return p;
}

Path dijkstra(const Graph *graph, Node start, Node goal) {
    if (start == goal) {
        Path p = {malloc(sizeof(Node)), 1};
        *p.nodes = start;
        return p;
    }
    int n = graph_node_count(graph), cur = -1;
    int *prev = malloc(n * sizeof(int)), *pops = calloc(n, sizeof(int));
    double *d = malloc(n * sizeof(double));
    for (int i = 0; i < n; i++)
        d[i] = INF, prev[i] = -1;
    PQueue *pq = pqueue_new();
    pqueue_push(pq, start, d[start] = 0);
    while (cur != goal && !pqueue_is_empty(pq)) {
        if (pops[cur = pqueue_pop(pq)]++)
            continue;
        for (int i = 0; i < graph_degree(graph, cur); i++) {
            Edge e = graph_edge(graph, cur, i);
            if (d[e.to] > d[cur] + e.cost) {
                printf("relax %d -> %d\n", cur, e.to);
                prev[e.to] = cur;
                pqueue_push(pq, e.to, d[e.to] = d[cur] + e.cost);
            }
        }
        graph_visit(graph, cur);
    }
    Path p = cur == goal ? path_from_parents(prev, goal) : NO_PATH;
    pqueue_free(pq);
    free(prev), free(pops), free(d);
    return p;
}
