/* Breadth-first search that marks a node when it is popped, and keeps its first parent. */
#include "path.h"
#include "queue.h"
#include "search.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    int node_count = graph_node_count(graph);
    bool *visited = calloc(node_count, sizeof(bool));
    Node *parent = malloc(node_count * sizeof(Node));
    assert(visited != NULL && parent != NULL);
    for (Node node = 0; node < node_count; node++) {
        parent[node] = NO_NODE;
    }

    Queue *frontier = queue_new();
    queue_push(frontier, start);

    Path path = NO_PATH;
    while (!queue_is_empty(frontier)) {
        Node node = queue_pop(frontier);
        if (visited[node]) {
            continue;
        }
        visited[node] = true;
        graph_visit(graph, node);
        if (node == goal) {
            path = path_from_parents(parent, start, goal);
            break; /* Not return: there is memory to free. */
        }
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Node neighbour = graph_edge(graph, node, i).to;
            if (!visited[neighbour]) {
                if (parent[neighbour] == NO_NODE) {
                    parent[neighbour] = node;
                }
                queue_push(frontier, neighbour);
            }
        }
    }

    queue_free(frontier);
    free(parent);
    free(visited);
    return path;
}
