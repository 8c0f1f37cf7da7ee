/* Exercise 4: breadth-first search.
 * Check: pathgrade grade --only bfs
 */
#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    // set every parent to NO_NODE
    int size = graph_node_count(graph);
    Node parent[size];
    for (int i = 0; i < size; i++) {
        parent[i] = NO_NODE;
    }
    bool found[size];
    for (int i = 0; i < size; i++) {
        found[i] = false;
    }

    // mark the start as found, and push it
    found[start] = true;
    Queue *queue = queue_new();
    queue_push(queue, start);

    // while the queue is not empty
    bool stop = false;
    while (!stop && !queue_is_empty(queue)) {
        // pop a node, and call graph_visit on it
        Node node = queue_pop(queue);
        graph_visit(graph, node);
        // if it is the goal, stop
        if (node == goal) {
            stop = true;
        } else {
            // for each neighbour that is not yet found
            for (int i = 0; i < graph_degree(graph, node); i++) {
                Node neighbour = graph_edge(graph, node, i).to;
                if (!found[neighbour]) {
                    found[neighbour] = true;
                    parent[neighbour] = node;
                    queue_push(queue, neighbour);
                }
            }
        }
    }

    // build the path from the parents, and free everything else
    queue_free(queue);
    return path_from_parents(parent, start, goal);
}
