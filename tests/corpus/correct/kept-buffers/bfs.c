/* Works in a kept static buffer. Each level is sorted by node number with qsort. */
#include "workspace.h"

static int by_number(const void *a, const void *b) {
    return *(const Node *)a - *(const Node *)b;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    load(graph);
    int head = 0, tail = 1;
    list[0] = parent[start] = start;
    while (head < tail) {
        qsort(list + head, tail - head, sizeof *list, by_number);
        for (int end = tail; head < end; head++) {
            Node u = list[head];
            /* The goal was discovered by an earlier node: no need to wait for its turn. */
            if (parent[goal] != NO_NODE)
                return path_from_parents(parent, start, goal);
            graph_visit(graph, u);
            for (int i = 0; i < vertex[u].degree; i++) {
                Node v = vertex[u].out[i].to;
                if (parent[v] == NO_NODE) {
                    parent[v] = u;
                    list[tail++] = v;
                }
            }
        }
    }
    return NO_PATH;
}
