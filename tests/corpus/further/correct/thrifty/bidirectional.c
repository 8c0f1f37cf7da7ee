/* Starts backwards, scans static lists, and stops when the two lowest costs reach the best total. */
#include "reverse.h"
#include "search.h"

#include <math.h>
#include <stdlib.h>

static double d[2][10000];
static Node from[2][10000], list[2][10000];

Path bidirectional(const Graph *g, Node start, Node goal) {
    for (Node u = graph_node_count(g); u--;) d[0][u] = d[1][u] = INFINITY;
    int count[2] = {1, 1};
    list[0][0] = start;
    list[1][0] = goal;
    d[0][start] = d[1][goal] = 0;
    double best = d[0][goal];
    Node meet = goal;
    for (int s = 1; count[0] && count[1]; s ^= 1) {
        int top[2] = {0, 0};
        for (int t = 0; t < 2; t++)
            for (int i = 1; i < count[t]; i++)
                if (d[t][list[t][i]] <= d[t][list[t][top[t]]]) top[t] = i;
        if (d[0][list[0][top[0]]] + d[1][list[1][top[1]]] >= best) break;
        Node u = list[s][top[s]];
        list[s][top[s]] = list[s][--count[s]];
        graph_visit(g, u);
        for (int i = s ? graph_in_degree(g, u) : graph_degree(g, u); i--;) {
            Edge e = s ? graph_in_edge(g, u, i) : graph_edge(g, u, i);
            Node v = e.to;
            if (d[s][u] + e.cost >= d[s][v]) continue;
            if (d[s][v] == INFINITY) list[s][count[s]++] = v;
            d[s][v] = d[s][u] + e.cost;
            from[s][v] = u;
            if (d[0][v] + d[1][v] < best) {
                best = d[0][v] + d[1][v];
                meet = v;
            }
        }
    }
    if (best == INFINITY) return NO_PATH;
    int before = 0, after = 0;
    for (Node u = meet; u != start; u = from[0][u]) before++;
    for (Node u = meet; u != goal; u = from[1][u]) after++;
    Path p = {malloc((before + after + 1) * sizeof(Node)), before + after + 1};
    p.nodes[before] = meet;
    for (int i = before; i > 0; i--) p.nodes[i - 1] = from[0][p.nodes[i]];
    for (int i = before + 1; i < p.length; i++) p.nodes[i] = from[1][p.nodes[i - 1]];
    return p;
}
