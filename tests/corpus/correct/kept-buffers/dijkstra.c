/* Works in a kept static buffer. The frontier is an array kept sorted by falling g: an improved
 * node slides towards the end. */
#include "workspace.h"

Path dijkstra(const Graph *graph, Node start, Node goal) {
    load(graph);
    int size = 0;
    list[size++] = start;
    vertex[start].g = 0;
    while (size > 0) {
        Node u = list[--size];
        graph_visit(graph, u);
        if (u == goal)
            return path_from_parents(parent, start, goal);
        for (int i = 0; i < vertex[u].degree; i++) {
            Node v = vertex[u].out[i].to;
            double g = vertex[u].g + vertex[u].out[i].cost;
            if (g >= vertex[v].g)
                continue;
            int at = 0;
            if (isinf(vertex[v].g)) {
                for (at = size++; at > 0 && vertex[list[at - 1]].g <= g; at--)
                    list[at] = list[at - 1];
            } else {
                while (list[at] != v)
                    at++;
                for (; at + 1 < size && vertex[list[at + 1]].g > g; at++)
                    list[at] = list[at + 1];
            }
            list[at] = v;
            vertex[v].g = g;
            parent[v] = u;
        }
    }
    return NO_PATH;
}
