/* A* visits the node with the lowest f = g + h: the estimated cost of a whole path through it.
 *
 *     start ------------> node - - - - - - > goal
 *            g: known             h: estimated
 *
 * If h is never too high, the goal cannot come off the frontier by a dear route: some node of a
 * cheaper route would still be waiting, with a lower f.
 *
 * That needs one more thing. An estimate that is not consistent can close a node too early, so
 * a cheaper route opens its node again.
 */
#include "path.h"
#include "pqueue.h"
#include "search.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

int debugging;

Path astar(const Graph *graph, Node start, Node goal) {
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
    pqueue_push(frontier, start, graph_estimate(graph, start));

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
                closed[edge.to] = false;
                pqueue_push(frontier, edge.to, cost + graph_estimate(graph, edge.to));
            }
        }
    }

    pqueue_free(frontier);
    free(g);
    free(parent);
    free(closed);
    return path;
}
