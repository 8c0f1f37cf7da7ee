/* Weighted A* is A* with the key g + 2 * h. The estimate pulls harder towards the goal, so fewer
 * nodes are visited, and the path may cost up to twice the least. */
#include "path.h"
#include "pqueue.h"
#include "search.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

static const double WEIGHT = 2;

Path weighted_astar(const Graph *graph, Node start, Node goal) {
    int node_count = graph_node_count(graph);
    bool *closed = calloc(node_count, sizeof(bool));
    Node *parent = malloc(node_count * sizeof(Node));
    double *g = malloc(node_count * sizeof(double));
    assert(closed != NULL && parent != NULL && g != NULL);
    for (Node node = 0; node < node_count; node++) {
        g[node] = INFINITY; /* No route yet, so any route is cheaper. */
        parent[node] = NO_NODE;
    }

    PQueue *frontier = pqueue_new();
    g[start] = 0;
    pqueue_push(frontier, start, WEIGHT * graph_estimate(graph, start));

    Path path = NO_PATH;
    while (!pqueue_is_empty(frontier)) {
        Node node = pqueue_pop(frontier);
        if (closed[node]) {
            continue; /* A stale entry. */
        }
        closed[node] = true;
        graph_visit(graph, node);
        if (node == goal) {
            path = path_from_parents(parent, start, goal);
            break;
        }
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Edge edge = graph_edge(graph, node, i);
            double cost = g[node] + edge.cost;
            if (cost < g[edge.to]) {
                g[edge.to] = cost;
                parent[edge.to] = node;
                closed[edge.to] = false;
                pqueue_push(frontier, edge.to, cost + WEIGHT * graph_estimate(graph, edge.to));
            }
        }
    }

    pqueue_free(frontier);
    free(g);
    free(parent);
    free(closed);
    return path;
}
