/* Wrong: it loops over a stack and does not recurse. */
#include "search.h"
#include "stack.h"

#include <stdbool.h>
#include <stdlib.h>

void depth_walk(const Graph *graph, Node start) {
    bool *seen = calloc(graph_node_count(graph), sizeof *seen);
    Stack *stack = stack_new();
    stack_push(stack, start);
    while (!stack_is_empty(stack)) {
        Node node = stack_pop(stack);
        if (seen[node]) continue;
        seen[node] = true;
        graph_visit(graph, node);
        for (int i = 0; i < graph_degree(graph, node); i++)
            stack_push(stack, graph_edge(graph, node, i).to);
    }
    stack_free(stack);
    free(seen);
}
