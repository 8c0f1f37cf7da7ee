/* Dijkstra's algorithm visits nodes in order of g, the cost of the cheapest route found so far.
 *
 *     S ----- 9 ----- G        Visiting S offers G a route of cost 9, and A one of cost 1.
 *      \             /         A is visited first, and lowers G's cost to 3.
 *       1 --- A --- 2          So g is final only when its node is taken off the frontier.
 *
 * A cheaper route pushes its node again. The older, dearer entry comes out later and is skipped.
 */
#include "path.h"
#include "pqueue.h"
#include "search.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

Path dijkstra(const Graph *graph, Node start, Node goal) {
    int node_count = graph_node_count(graph);
    bool *visited = calloc(node_count, sizeof(bool));
    Node *parent = malloc(node_count * sizeof(Node));
    double *g = malloc(node_count * sizeof(double));
    assert(visited != NULL && parent != NULL && g != NULL);
    for (Node node = 0; node < node_count; node++) {
        g[node] = INFINITY; /* No route yet, so any route is cheaper. */
        parent[node] = NO_NODE;
    }

    PQueue *frontier = pqueue_new();
    g[start] = 0;
    pqueue_push(frontier, start, 0);

    Path path = NO_PATH;
    while (!pqueue_is_empty(frontier)) {
        Node node = pqueue_pop(frontier);
        if (visited[node]) {
            continue; /* A stale entry. */
        }
        visited[node] = true;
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
                pqueue_push(frontier, edge.to, cost);
            }
        }
    }

    pqueue_free(frontier);
    free(g);
    free(parent);
    free(visited);
    return path;
}
