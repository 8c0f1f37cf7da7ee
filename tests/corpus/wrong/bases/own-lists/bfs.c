/* Breadth-first search that first copies the graph into its own adjacency lists. */
#include "path.h"
#include "queue.h"
#include "search.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    Node *nodes;
    int count;
} List;

static void append(List *list, Node node) {
    list->nodes = realloc(list->nodes, (list->count + 1) * sizeof(Node));
    assert(list->nodes != NULL);
    list->nodes[list->count++] = node;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    int node_count = graph_node_count(graph);
    bool *found = calloc(node_count, sizeof(bool));
    Node *parent = malloc(node_count * sizeof(Node));
    assert(found != NULL && parent != NULL);

    List *lists = calloc(node_count, sizeof(List));
    assert(lists != NULL);
    for (Node from = 0; from < node_count; from++) {
        for (int i = 0; i < graph_degree(graph, from); i++) {
            Node to = graph_edge(graph, from, i).to;
            append(&lists[from], to);
        }
    }

    Queue *frontier = queue_new();
    found[start] = true;
    queue_push(frontier, start);

    Path path = NO_PATH;
    while (!queue_is_empty(frontier)) {
        Node node = queue_pop(frontier);
        graph_visit(graph, node);
        if (node == goal) {
            path = path_from_parents(parent, start, goal);
            break; /* Not return: there is memory to free. */
        }
        for (int i = 0; i < lists[node].count; i++) {
            Node neighbour = lists[node].nodes[i];
            if (!found[neighbour]) {
                found[neighbour] = true;
                parent[neighbour] = node;
                queue_push(frontier, neighbour);
            }
        }
    }

    for (Node node = 0; node < node_count; node++) {
        free(lists[node].nodes);
    }
    free(lists);
    queue_free(frontier);
    free(parent);
    free(found);
    return path;
}
