#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdlib.h>

static Node *get_neighbors(const Graph *graph, Node node) {
    /* Return the neighbors of node, ending in NO_NODE. Must be freed. */
    int deg = graph_degree(graph, node);
    Node *neighbors = malloc((deg + 1) * sizeof(Node));
    for (int i = 0; i < deg; i++)
        neighbors[i] = graph_edge(graph, node, i).to;
    neighbors[deg] = NO_NODE;
    return neighbors;
}

static bool search(const Graph *graph, Queue *frontier, Node *came_from, Node goal) {
    /* Handle one node, then recurse on the rest of the frontier. */
    if (queue_is_empty(frontier))
        return false;

    Node current = queue_pop(frontier);
    graph_visit(graph, current);
    if (current == goal)
        return true;

    Node *neighbors = get_neighbors(graph, current);
    for (int i = 0; neighbors[i] != NO_NODE; i++) {
        if (came_from[neighbors[i]] == NO_NODE) {
            queue_push(frontier, neighbors[i]);
            came_from[neighbors[i]] = current;
        }
    }
    free(neighbors);
    return search(graph, frontier, came_from, goal);
}

Path bfs(const Graph *graph, Node start, Node goal) {
    /* Return the shortest path from start to goal. */
    Queue *frontier = queue_new();
    queue_push(frontier, start);

    Node *came_from = malloc(graph_node_count(graph) * sizeof(Node));
    for (Node key = 0; key < graph_node_count(graph); key++)
        came_from[key] = key == start ? start : NO_NODE;

    Path path = NO_PATH;
    if (search(graph, frontier, came_from, goal))
        path = path_from_parents(came_from, start, goal);

    free(came_from);
    queue_free(frontier);
    return path;
}
