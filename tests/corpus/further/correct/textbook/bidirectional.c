/* Alternates sides, and stops when one node is settled by both. */
#include "path.h"
#include "pqueue.h"
#include "reverse.h"
#include "search.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

Path bidirectional(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    double *dist[2], best = start == goal ? 0 : INFINITY;
    Node *parent[2], meet = start == goal ? start : NO_NODE;
    bool *done[2];
    PQueue *open[2];
    for (int s = 0; s < 2; s++) {
        dist[s] = malloc(n * sizeof(double));
        parent[s] = malloc(n * sizeof(Node));
        done[s] = calloc(n, sizeof(bool));
        open[s] = pqueue_new();
        for (int i = 0; i < n; i++) {
            dist[s][i] = INFINITY;
            parent[s][i] = NO_NODE;
        }
        dist[s][s ? goal : start] = 0;
        pqueue_push(open[s], s ? goal : start, 0);
    }
    int s = 0;
    while (!pqueue_is_empty(open[s])) {
        Node node = pqueue_pop(open[s]);
        if (done[s][node]) continue;
        if (done[!s][node]) break;
        done[s][node] = true;
        graph_visit(graph, node);
        int degree = s ? graph_in_degree(graph, node) : graph_degree(graph, node);
        for (int i = 0; i < degree; i++) {
            Edge e = s ? graph_in_edge(graph, node, i) : graph_edge(graph, node, i);
            double d = dist[s][node] + e.cost;
            if (d >= dist[s][e.to]) continue;
            dist[s][e.to] = d;
            parent[s][e.to] = node;
            pqueue_push(open[s], e.to, d);
            if (d + dist[!s][e.to] < best) {
                best = d + dist[!s][e.to];
                meet = e.to;
            }
        }
        s = !s;
    }
    Path path = NO_PATH;
    if (meet != NO_NODE) {
        path = path_from_parents(parent[0], start, meet);
        path.nodes = realloc(path.nodes, 2 * n * sizeof(Node));
        for (Node at = parent[1][meet]; at != NO_NODE; at = parent[1][at])
            path.nodes[path.length++] = at;
    }
    for (s = 0; s < 2; s++) {
        free(dist[s]);
        free(parent[s]);
        free(done[s]);
        pqueue_free(open[s]);
    }
    return path;
}
