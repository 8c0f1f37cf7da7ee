/* A recursive DFS with a 4 kB buffer in every frame: 40 MB at the deepest. */
#include "path.h"
#include "search.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

/* Returns whether the goal was reached from `node`. */
static bool explore(const Graph *graph, Node node, Node goal, bool *visited, Node *parent) {
    volatile char label[4096];
    label[node % 4096] = 1;
    visited[node] = label[node % 4096];
    graph_visit(graph, node);
    if (node == goal) {
        return true;
    }
    for (int i = 0; i < graph_degree(graph, node); i++) {
        Node neighbour = graph_edge(graph, node, i).to;
        if (!visited[neighbour]) {
            parent[neighbour] = node;
            if (explore(graph, neighbour, goal, visited, parent)) {
                return true;
            }
        }
    }
    return false; /* The node stays marked: it would be a dead end again. */
}

Path dfs_recursive(const Graph *graph, Node start, Node goal) {
    int node_count = graph_node_count(graph);
    bool *visited = calloc(node_count, sizeof(bool));
    Node *parent = malloc(node_count * sizeof(Node));
    assert(visited != NULL && parent != NULL);
    for (Node node = 0; node < node_count; node++) {
        parent[node] = NO_NODE; /* Not reached yet. */
    }

    Path path = NO_PATH;
    if (explore(graph, start, goal, visited, parent)) {
        path = path_from_parents(parent, start, goal);
    }

    free(parent);
    free(visited);
    return path;
}
