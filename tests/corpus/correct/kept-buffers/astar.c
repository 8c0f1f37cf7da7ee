/* Works in a kept static buffer. An unsorted open array, no reopening, and ties to the highest
 * h: the slowest legal choice. */
#include "workspace.h"

Path astar(const Graph *graph, Node start, Node goal) {
    load(graph);
    int size = 1;
    list[0] = start;
    vertex[start].g = 0;
    while (size > 0) {
        int best = 0;
        double best_f = INFINITY;
        for (int i = 0; i < size; i++) {
            const Vertex *x = &vertex[list[i]];
            double f = x->g + x->h;
            if (f < best_f || (f == best_f && x->h > vertex[list[best]].h)) {
                best = i;
                best_f = f;
            }
        }
        Node u = list[best];
        list[best] = list[--size];
        vertex[u].closed = true;
        graph_visit(graph, u);
        if (u == goal)
            return path_from_parents(parent, start, goal);
        for (int i = 0; i < vertex[u].degree; i++) {
            Edge e = vertex[u].out[i];
            Vertex *x = &vertex[e.to];
            if (x->closed || vertex[u].g + e.cost >= x->g)
                continue;
            if (isinf(x->g))
                list[size++] = e.to;
            x->g = vertex[u].g + e.cost;
            x->h = graph_estimate(graph, e.to);
            parent[e.to] = u;
        }
    }
    return NO_PATH;
}
