/* Breadth-first search visits nodes in rings around the start:
 *
 *     2 1 2 3        The number is the count of edges from S.
 *     1 S 1 2        The queue holds the rest of one ring, then the beginning of the next,
 *     2 1 2 3        so the first route to reach a node has the fewest edges.
 *
 * No later route can be better, so a node is marked as soon as it is found.
 */
#include "path.h"
#include "queue.h"
#include "search.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    int node_count = graph_node_count(graph);
    bool *found = calloc(node_count, sizeof(bool));
    Node *parent = malloc(node_count * sizeof(Node));
    assert(found != NULL && parent != NULL);
    for (Node node = 0; node < node_count; node++) {
        parent[node] = NO_NODE; /* Not reached yet. */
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
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Node neighbour = graph_edge(graph, node, i).to;
            if (!found[neighbour]) {
                found[neighbour] = true;
                parent[neighbour] = node;
                queue_push(frontier, neighbour);
            }
        }
    }

    queue_free(frontier);
    free(parent);
    free(found);
    return path;
}
