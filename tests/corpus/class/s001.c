#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    Node *parent = malloc(n * sizeof(Node));
    bool *found = malloc(n * sizeof(bool));
    for (int i = 0; i < n; i++) {
        parent[i] = NO_NODE;
        found[i] = false;
    }

    Queue *queue = queue_new();
    found[start] = true;
    queue_push(queue, start);

    while (!queue_is_empty(queue)) {
        Node node = queue_pop(queue);
        graph_visit(graph, node);
        if (node == goal) {
            break;
        }
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Node neighbour = graph_edge(graph, node, i).to;
            if (!found[neighbour]) {
                found[neighbour] = true;
                parent[neighbour] = node;
                queue_push(queue, neighbour);
            }
        }
    }

    Path path = path_from_parents(parent, start, goal);
    queue_free(queue);
    free(parent);
    free(found);
    return path;
}
