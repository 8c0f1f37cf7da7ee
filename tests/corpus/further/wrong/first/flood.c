/* Wrong: it uses a stack, so the order is not breadth-first. */
#include "stack.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

void flood(const Graph *graph, Node start) {
    bool *seen = calloc(graph_node_count(graph), sizeof *seen);
    Stack *stack = stack_new();
    seen[start] = true;
    stack_push(stack, start);
    while (!stack_is_empty(stack)) {
        Node node = stack_pop(stack);
        graph_visit(graph, node);
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Node next = graph_edge(graph, node, i).to;
            if (seen[next]) continue;
            seen[next] = true;
            stack_push(stack, next);
        }
    }
    stack_free(stack);
    free(seen);
}
