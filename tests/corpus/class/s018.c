#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

// puts all the new neighbours of node in the queue
static void add_neighbours(const Graph *graph, Node node, Queue *queue, bool found[], Node parent[]) {
    for (int i = 0; i < graph_degree(graph, node); i++) {
        Node neighbour = graph_edge(graph, node, i).to;
        if (found[neighbour]) {
            continue;
        }
        queue_push(queue, neighbour);
        parent[neighbour] = node;
        found[neighbour] = true;
    }
}

Path bfs(const Graph *graph, Node start, Node goal) {
    int len = graph_node_count(graph);
    bool *found = calloc(len, sizeof(*found));
    Node *parent = calloc(len, sizeof(*parent));
    Queue *queue = queue_new();
    Path path = NO_PATH;

    for (int i = 0; i < len; i++) {
        parent[i] = NO_NODE;
    }
    queue_push(queue, start);
    found[start] = true;

    while (!queue_is_empty(queue)) {
        Node next = queue_pop(queue);
        graph_visit(graph, next);
        if (next == goal) {
            path = path_from_parents(parent, start, next);
            break;
        }
        add_neighbours(graph, next, queue, found, parent);
    }

    // clean up
    free(found);
    free(parent);
    queue_free(queue);
    return path;
}
