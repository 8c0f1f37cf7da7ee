/* The O(V^2) scan of all nodes over static arrays. Ties go to the lowest node number.
 * The goal is never visited. */
#include "path.h"
#include <math.h>

#define MAX_NODES 10000

static double dist[MAX_NODES];
static Node parent[MAX_NODES];
static char done[MAX_NODES];

Path dijkstra(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    for (int v = 0; v < n; v++) {
        dist[v] = HUGE_VAL;
        done[v] = 0;
    }
    dist[start] = 0;
    for (int round = 0; round < n; round++) {
        Node u = NO_NODE;
        double least = HUGE_VAL;
        for (int v = 0; v < n; v++)
            if (!done[v] && dist[v] < least)
                least = dist[u = v];
        if (u == NO_NODE)
            break;
        if (u == goal)
            return path_from_parents(parent, start, goal);
        done[u] = 1;
        graph_visit(graph, u);
        for (int i = 0; i < graph_degree(graph, u); i++) {
            Edge e = graph_edge(graph, u, i);
            if (least + e.cost < dist[e.to]) {
                dist[e.to] = least + e.cost;
                parent[e.to] = u;
            }
        }
    }
    return NO_PATH;
}
