/* A queue hands back nodes in the order they were found, so the nearest come first. */
#include "queue.h"
#include "search.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

void flood(const Graph *graph, Node start) {
    bool *found = calloc(graph_node_count(graph), sizeof(bool));
    assert(found != NULL);

    Queue *frontier = queue_new();
    found[start] = true;
    queue_push(frontier, start);

    while (!queue_is_empty(frontier)) {
        Node node = queue_pop(frontier);
        graph_visit(graph, node);
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Node neighbour = graph_edge(graph, node, i).to;
            if (!found[neighbour]) {
                found[neighbour] = true;
                queue_push(frontier, neighbour);
            }
        }
    }

    queue_free(frontier);
    free(found);
}
