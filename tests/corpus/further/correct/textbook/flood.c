/* Uses the course queue, and marks a node as it is pushed. */
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

void flood(const Graph *graph, Node start) {
    bool *seen = calloc(graph_node_count(graph), sizeof *seen);
    Queue *queue = queue_new();
    seen[start] = true;
    queue_push(queue, start);
    while (!queue_is_empty(queue)) {
        Node node = queue_pop(queue);
        graph_visit(graph, node);
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Node next = graph_edge(graph, node, i).to;
            if (seen[next]) continue;
            seen[next] = true;
            queue_push(queue, next);
        }
    }
    queue_free(queue);
    free(seen);
}
