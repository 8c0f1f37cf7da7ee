/* No stack: it backs up along parent links, and rescans for the lowest-numbered new neighbour.
 * The goal is never visited. */
#include "path.h"
#include <string.h>

#define MAX_NODES 10000

static Node parent[MAX_NODES];
static char seen[MAX_NODES];

Path dfs(const Graph *graph, Node start, Node goal) {
    memset(seen, 0, sizeof seen);
    parent[start] = NO_NODE;
    Node u = start;
    while (u != goal) {
        if (!seen[u])
            graph_visit(graph, u);
        seen[u] = 1;
        Node next = MAX_NODES;
        for (int i = 0; i < graph_degree(graph, u); i++) {
            Node v = graph_edge(graph, u, i).to;
            if (!seen[v] && v < next)
                next = v;
        }
        if (next < MAX_NODES) {
            parent[next] = u;
            u = next;
        } else if (u == start) {
            return NO_PATH;
        } else {
            u = parent[u];
        }
    }
    return path_from_parents(parent, start, goal);
}
