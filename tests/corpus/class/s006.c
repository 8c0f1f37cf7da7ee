/* Exercise 4: breadth-first search.
 *
 * Check: pathgrade grade --only bfs
 */
#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    // set every parent to NO_NODE
    Node *parents = malloc(sizeof(Node) * graph_node_count(graph));
    for (int i = 0; i < graph_node_count(graph); i++) {
        parents[i] = NO_NODE;
    }

    // mark the start as found, and push it
    bool *is_found = calloc(graph_node_count(graph), sizeof(bool));
    is_found[start] = true;
    Queue *q = queue_new();
    queue_push(q, start);

    bool done = false;
    while (!done && !queue_is_empty(q)) {
        // pop a node, and call graph_visit on it
        Node node = queue_pop(q);
        graph_visit(graph, node);

        if (node == goal) {
            done = true;
        } else {
            for (int i = 0; i < graph_degree(graph, node); i++) {
                Node neighbour = graph_edge(graph, node, i).to;
                if (!is_found[neighbour]) {
                    is_found[neighbour] = true;
                    parents[neighbour] = node;
                    queue_push(q, neighbour);
                }
            }
        }
    }

    // build the path from the parents, and free everything else
    Path result = NO_PATH;
    if (done) {
        result = path_from_parents(parents, start, goal);
    }
    free(is_found);
    free(parents);
    queue_free(q);
    return result;
}
