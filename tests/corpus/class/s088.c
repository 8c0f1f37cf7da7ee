#include <stdbool.h>
#include <stdlib.h>

#include "path.h"
#include "queue.h"
#include "search.h"

/**
 * Checks if a node was discovered before.
 * @return true if yes
 */
static bool isDiscovered(Node *links, Node origin, Node candidate) {
    if (candidate == origin) {
        return true;
    } else if (links[candidate] != NO_NODE) {
        return true;
    } else {
        return false;
    }
}

/**
 * Handles one node and then calls itself for the rest.
 */
static void processNext(const Graph *graph, Queue *pending, Node *links, Node origin, Node target) {
    if (queue_is_empty(pending)) {
        return;
    }
    Node head = queue_pop(pending);
    graph_visit(graph, head);
    if (head == target) {
        return;
    }
    for (int edgeIndex = 0; edgeIndex < graph_degree(graph, head); edgeIndex++) {
        Node candidate = graph_edge(graph, head, edgeIndex).to;
        if (isDiscovered(links, origin, candidate) == false) {
            links[candidate] = head;
            queue_push(pending, candidate);
        }
    }
    processNext(graph, pending, links, origin, target);
}

Path bfs(const Graph *graph, Node start, Node goal) {
    if (graph == NULL || start == NO_NODE || goal == NO_NODE) {
        return NO_PATH;
    }
    Node *links = malloc(sizeof(Node) * graph_node_count(graph));
    for (int index = 0; index < graph_node_count(graph); index++) {
        links[index] = NO_NODE;
    }
    Queue *pending = queue_new();
    queue_push(pending, start);
    processNext(graph, pending, links, start, goal);
    Path solution = path_from_parents(links, start, goal);
    queue_free(pending);
    free(links);
    return solution;
}
