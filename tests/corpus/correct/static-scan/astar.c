/* Scans all nodes, and reopens. Ties go to the highest node number. The goal is never visited. */
#include "path.h"
#include <math.h>

#define MAX_NODES 10000

static double g[MAX_NODES], f[MAX_NODES];
static Node parent[MAX_NODES];
static char is_open[MAX_NODES];

Path astar(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    for (int v = 0; v < n; v++) {
        g[v] = INFINITY;
        is_open[v] = 0;
    }
    g[start] = 0;
    Node u = start;
    while (u != goal) {
        is_open[u] = 0;
        graph_visit(graph, u);
        for (int i = 0; i < graph_degree(graph, u); i++) {
            Edge e = graph_edge(graph, u, i);
            if (g[u] + e.cost >= g[e.to])
                continue;
            g[e.to] = g[u] + e.cost;
            f[e.to] = g[e.to] + graph_estimate(graph, e.to);
            parent[e.to] = u;
            is_open[e.to] = 1;
        }
        u = NO_NODE;
        for (int v = 0; v < n; v++)
            if (is_open[v] && (u == NO_NODE || f[v] <= f[u]))
                u = v;
        if (u == NO_NODE)
            return NO_PATH;
    }
    return path_from_parents(parent, start, goal);
}
