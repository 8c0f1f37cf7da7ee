/* Works in a kept static buffer. The frontier is an array sorted by falling h, with binary
 * search and memmove. Ties are first in. */
#include "workspace.h"
#include <string.h>

static void insert(Node v, int size) {
    int low = 0, high = size;
    while (low < high) {
        int middle = (low + high) / 2;
        if (vertex[list[middle]].h > vertex[v].h)
            low = middle + 1;
        else
            high = middle;
    }
    memmove(list + low + 1, list + low, (size - low) * sizeof *list);
    list[low] = v;
}

Path greedy(const Graph *graph, Node start, Node goal) {
    load(graph);
    int size = 1;
    list[0] = parent[start] = start;
    while (size > 0) {
        Node u = list[--size];
        graph_visit(graph, u);
        if (u == goal)
            break;
        for (int i = 0; i < vertex[u].degree; i++) {
            Node v = vertex[u].out[i].to;
            if (parent[v] != NO_NODE)
                continue;
            parent[v] = u;
            vertex[v].h = graph_estimate(graph, v);
            insert(v, size++);
        }
    }
    return path_from_parents(parent, start, goal);
}
