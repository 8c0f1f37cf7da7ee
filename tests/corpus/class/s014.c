#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    const int node_count = graph_node_count(graph);

    Node *predecessor = malloc((size_t)node_count * sizeof *predecessor);
    if (!predecessor) {
        return NO_PATH;
    }
    for (Node node = 0; node < node_count; node++) {
        predecessor[node] = NO_NODE;
    }

    Queue *frontier = queue_new();
    queue_push(frontier, start);

    do {
        const Node current = queue_pop(frontier);
        graph_visit(graph, current);
        if (current == goal) {
            break;
        }

        const int degree = graph_degree(graph, current);
        for (int index = 0; index < degree; index++) {
            const Node neighbor = graph_edge(graph, current, index).to;
            // Only the start can be found without having a predecessor.
            const bool is_new = neighbor != start && predecessor[neighbor] == NO_NODE;
            if (is_new) {
                predecessor[neighbor] = current;
                queue_push(frontier, neighbor);
            }
        }
    } while (!queue_is_empty(frontier));

    const Path path = path_from_parents(predecessor, start, goal);

    queue_free(frontier);
    free(predecessor);

    return path;
}
