/* Works in a kept static buffer. The recursion reads only its own copy of the graph, the
 * dearest edge first, and checks the mark before the call. */
#include "workspace.h"

static bool reaches(const Graph *graph, Node u, Node goal) {
    vertex[u].closed = true;
    graph_visit(graph, u);
    if (u == goal)
        return true;
    for (int i = vertex[u].degree - 1; i >= 0; i--) {
        Node v = vertex[u].out[i].to;
        if (!vertex[v].closed && reaches(graph, v, goal)) {
            parent[v] = u;
            return true;
        }
    }
    return false;
}

Path dfs_recursive(const Graph *graph, Node start, Node goal) {
    load(graph);
    if (!reaches(graph, start, goal))
        return NO_PATH;
    return path_from_parents(parent, start, goal);
}
