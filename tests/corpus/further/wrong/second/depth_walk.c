/* Wrong: it visits a node on leaving it, not on arriving. */
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

static void walk(const Graph *graph, Node node, bool *seen) {
    seen[node] = true;
    for (int i = 0; i < graph_degree(graph, node); i++) {
        Node next = graph_edge(graph, node, i).to;
        if (!seen[next]) walk(graph, next, seen);
    }
    graph_visit(graph, node);
}

void depth_walk(const Graph *graph, Node start) {
    bool *seen = calloc(graph_node_count(graph), sizeof *seen);
    walk(graph, start, seen);
    free(seen);
}
