/* Scans all nodes, and returns as it discovers the goal: no estimate is below the goal's 0. */
#include "path.h"
#include <string.h>

#define MAX_NODES 10000

static enum { NEW, OPEN, CLOSED } state[MAX_NODES];
static double h[MAX_NODES];
static Node parent[MAX_NODES];

Path greedy(const Graph *graph, Node start, Node goal) {
    if (start == goal)
        return path_from_parents(parent, start, goal);
    int n = graph_node_count(graph);
    memset(state, 0, sizeof state);
    for (Node u = start; u != NO_NODE;) {
        state[u] = CLOSED;
        graph_visit(graph, u);
        for (int i = 0; i < graph_degree(graph, u); i++) {
            Node v = graph_edge(graph, u, i).to;
            if (state[v] != NEW)
                continue;
            state[v] = OPEN;
            parent[v] = u;
            h[v] = graph_estimate(graph, v);
            if (v == goal)
                return path_from_parents(parent, start, goal);
        }
        u = NO_NODE;
        for (int v = 0; v < n; v++)
            if (state[v] == OPEN && (u == NO_NODE || h[v] < h[u]))
                u = v;
    }
    return NO_PATH;
}
