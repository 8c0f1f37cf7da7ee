/* Greedy best-first search visits the node that looks closest to the goal: the lowest h.
 *
 *     . . # # # .       It walks straight into the pocket, because h falls with each step.
 *     S > > > # G       The rest of the frontier is still waiting, so it does get out,
 *     . . # # # .       but nothing makes its path the shortest.
 *     . . . . . .
 *
 * A node's h never changes, so each node is pushed once, and is marked as soon as it is found.
 */
#include "path.h"
#include "pqueue.h"
#include "search.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

Path greedy(const Graph *graph, Node start, Node goal) {
    int node_count = graph_node_count(graph);
    bool *found = calloc(node_count, sizeof(bool));
    Node *parent = malloc(node_count * sizeof(Node));
    assert(found != NULL && parent != NULL);
    for (Node node = 0; node < node_count; node++) {
        parent[node] = NO_NODE; /* Not reached yet. */
    }

    PQueue *frontier = pqueue_new();
    found[start] = true;
    pqueue_push(frontier, start, graph_estimate(graph, start));

    Path path = NO_PATH;
    while (!pqueue_is_empty(frontier)) {
        Node node = pqueue_pop(frontier);
        graph_visit(graph, node);
        if (node == goal) {
            path = path_from_parents(parent, start, goal);
            break;
        }
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Node neighbour = graph_edge(graph, node, i).to;
            if (!found[neighbour]) {
                found[neighbour] = true;
                parent[neighbour] = node;
                pqueue_push(frontier, neighbour, graph_estimate(graph, neighbour));
            }
        }
    }

    pqueue_free(frontier);
    free(parent);
    free(found);
    return path;
}
