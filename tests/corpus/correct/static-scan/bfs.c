/* Static arrays cleared on each call. Returns as it discovers the goal, without visiting it. */
#include "path.h"
#include <string.h>

#define MAX_NODES 10000

static Node line[MAX_NODES];
static Node parent[MAX_NODES];

Path bfs(const Graph *graph, Node start, Node goal) {
    if (start == goal)
        return path_from_parents(parent, start, goal);

    memset(parent, -1, sizeof parent);
    int head = 0, tail = 0;
    line[tail++] = start;
    parent[start] = start;
    while (head < tail) {
        Node u = line[head++];
        graph_visit(graph, u);
        for (int i = 0; i < graph_degree(graph, u); i++) {
            Node v = graph_edge(graph, u, i).to;
            if (parent[v] != NO_NODE)
                continue;
            parent[v] = u;
            if (v == goal)
                return path_from_parents(parent, start, goal);
            line[tail++] = v;
        }
    }
    return NO_PATH;
}
