/* A VLA of (node, next edge) frames, driven by goto. The frames are the path. */
#include "search.h"
#include <stdlib.h>
#include <string.h>

Path dfs(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph), top = -1;
    struct {
        Node node;
        int next;
    } frame[n];
    char seen[n];
    memset(seen, 0, sizeof seen);
    Node v = start;
enter:
    frame[++top].node = v;
    frame[top].next = 0;
    seen[v] = 1;
    graph_visit(graph, v);
    if (v == goal)
        goto found;
resume:
    while (frame[top].next < graph_degree(graph, frame[top].node)) {
        v = graph_edge(graph, frame[top].node, frame[top].next++).to;
        if (!seen[v])
            goto enter;
    }
    if (top-- > 0)
        goto resume;
    return NO_PATH;
found:;
    Path path = {malloc(n * sizeof(Node)), top + 1};
    for (int i = 0; i <= top; i++)
        path.nodes[i] = frame[i].node;
    return path;
}
