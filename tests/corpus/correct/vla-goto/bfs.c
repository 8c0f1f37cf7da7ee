/* Two level arrays, as VLAs. Each level is walked from its end. */
#include "path.h"

Path bfs(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    Node parent[n], level[2][n];
    int size[2] = {1, 0};
    for (int v = 0; v < n; v++)
        parent[v] = NO_NODE;
    level[0][0] = parent[start] = start;

    for (int now = 0; size[now]; now = !now) {
        while (size[now]) {
            Node u = level[now][--size[now]];
            graph_visit(graph, u);
            if (u == goal)
                goto found;
            for (int i = 0; i < graph_degree(graph, u); i++) {
                Node v = graph_edge(graph, u, i).to;
                if (parent[v] == NO_NODE) {
                    parent[v] = u;
                    level[!now][size[!now]++] = v;
                }
            }
        }
    }
    return NO_PATH;
found:
    return path_from_parents(parent, start, goal);
}
