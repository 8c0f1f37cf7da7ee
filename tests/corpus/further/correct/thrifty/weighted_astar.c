/* Scans a static open list, reopens nodes, and leaves out the visit to the goal. */
#include "path.h"
#include "search.h"

#include <math.h>

static double cost[10000], h[10000];
static Node from[10000], list[10000];
static char listed[10000];

static double f(Node u) { return cost[u] + h[u] * 2; }

Path weighted_astar(const Graph *g, Node start, Node goal) {
    for (Node u = graph_node_count(g); u--;) {
        cost[u] = INFINITY;
        h[u] = graph_estimate(g, u);
        listed[u] = 0;
    }
    int count = 1;
    list[0] = start;
    cost[start] = 0;
    while (count) {
        int best = 0;
        for (int i = 1; i < count; i++)
            if (f(list[i]) <= f(list[best])) best = i;
        Node u = list[best];
        if (u == goal) return path_from_parents(from, start, goal);
        list[best] = list[--count];
        listed[u] = 0;
        graph_visit(g, u);
        for (int i = graph_degree(g, u); i--;) {
            Edge e = graph_edge(g, u, i);
            if (cost[u] + e.cost >= cost[e.to]) continue;
            cost[e.to] = cost[u] + e.cost;
            from[e.to] = u;
            if (!listed[e.to]) list[count++] = e.to;
            listed[e.to] = 1;
        }
    }
    return NO_PATH;
}
