/* Depth-first search always carries on from the newest node, and backs up only at a dead end.
 *
 *     S --- A        S pushes B and A. A is visited, and pushes B again, and C.
 *      \   / \       B's new entry lies above its old one, so B is reached from A,
 *        B    C      one level deeper. The old entry is stale, and is skipped.
 *
 * That is why a node is marked when it is popped. Marking it when it is pushed would leave B
 * with its old entry alone, and the order would not be depth-first.
 */
#include "path.h"
#include "search.h"
#include "stack.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

Path dfs(const Graph *graph, Node start, Node goal) {
    int node_count = graph_node_count(graph);
    bool *visited = calloc(node_count, sizeof(bool));
    Node *parent = malloc(node_count * sizeof(Node));
    assert(visited != NULL && parent != NULL);
    for (Node node = 0; node < node_count; node++) {
        parent[node] = NO_NODE; /* Not reached yet. */
    }

    Stack *frontier = stack_new();
    stack_push(frontier, start);

    Path path = NO_PATH;
    while (!stack_is_empty(frontier)) {
        Node node = stack_pop(frontier);
        if (visited[node]) {
            continue; /* A stale entry. */
        }
        visited[node] = true;
        graph_visit(graph, node);
        if (node == goal) {
            path = path_from_parents(parent, start, goal);
            break;
        }
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Node neighbour = graph_edge(graph, node, i).to;
            if (!visited[neighbour]) {
                parent[neighbour] = node;
                stack_push(frontier, neighbour);
            }
        }
    }

    stack_free(frontier);
    free(parent);
    free(visited);
    return path;
}
