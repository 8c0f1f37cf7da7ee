/* Dijkstra's algorithm without a queue: each round scans all nodes for the cheapest. */
#include "path.h"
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

    g[start] = 0;

    Path path = NO_PATH;
    for (int round = 0; round < node_count; round++) {
        Node node = NO_NODE;
        for (Node other = 0; other < node_count; other++) {
            if (!visited[other] && (node == NO_NODE || g[other] < g[node])) {
                node = other;
            }
        }
        if (g[node] == INFINITY) {
            break;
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
            }
        }
    }

    free(g);
    free(parent);
    free(visited);
    return path;
}
