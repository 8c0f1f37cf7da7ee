/* Two course stacks in step hold (node, parent) pairs. Every neighbour is pushed, even if done. */
#include "path.h"
#include "stack.h"
#include <stdlib.h>

Path dfs(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    Node *parent = malloc(n * sizeof *parent);
    for (int i = 0; i < n; i++)
        parent[i] = NO_NODE;

    Stack *nodes = stack_new(), *sources = stack_new();
    stack_push(nodes, start);
    stack_push(sources, start);
    do {
        Node u = stack_pop(nodes), from = stack_pop(sources);
        if (parent[u] != NO_NODE)
            continue;
        parent[u] = from;
        graph_visit(graph, u);
        for (int i = graph_degree(graph, u) - 1; i >= 0; i--) {
            stack_push(nodes, graph_edge(graph, u, i).to);
            stack_push(sources, u);
        }
    } while (parent[goal] == NO_NODE && !stack_is_empty(nodes));

    Path path = path_from_parents(parent, start, goal);
    stack_free(nodes);
    stack_free(sources);
    free(parent);
    return path;
}
