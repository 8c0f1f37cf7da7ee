/* The calls in progress are the route from the start, and returning is backing up. */
#include "search.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

static void walk_from(const Graph *graph, Node node, bool *visited) {
    visited[node] = true;
    graph_visit(graph, node);
    for (int i = 0; i < graph_degree(graph, node); i++) {
        Node neighbour = graph_edge(graph, node, i).to;
        if (!visited[neighbour]) {
            walk_from(graph, neighbour, visited);
        }
    }
}

void depth_walk(const Graph *graph, Node start) {
    bool *visited = calloc(graph_node_count(graph), sizeof(bool));
    assert(visited != NULL);

    walk_from(graph, start, visited);
    free(visited);
}
