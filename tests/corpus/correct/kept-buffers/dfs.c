/* Works in a kept static buffer. Peeks at the top of the stack and pushes one neighbour at a
 * time, the cheapest first. */
#include "workspace.h"

Path dfs(const Graph *graph, Node start, Node goal) {
    load(graph);
    int top = 0;
    list[0] = start;
    while (top >= 0) {
        Node u = list[top];
        Vertex *at = &vertex[u];
        if (!at->closed) {
            at->closed = true;
            graph_visit(graph, u);
            if (u == goal)
                return path_from_parents(parent, start, goal);
        }
        if (at->next == at->degree) {
            top--;
            continue;
        }
        Node v = at->out[at->next++].to;
        if (!vertex[v].closed) {
            parent[v] = u;
            list[++top] = v;
        }
    }
    return NO_PATH;
}
