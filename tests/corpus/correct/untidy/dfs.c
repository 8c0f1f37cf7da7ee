/* Visits through non-static helpers at two depths of the C stack, yet never recurses. Prints to
 * stderr, and has an unused variable. */
#include "path.h"
#include "stack.h"
#include <stdio.h>
#include <stdlib.h>

int *make_array(int n) {
    return calloc(n, sizeof(int));
}

void visit(const Graph *graph, Node cur, int *seen, int *prev, Stack *s) {
    seen[cur] = 1;
    graph_visit(graph, cur);
    for (int i = 0; i < graph_degree(graph, cur); i++) {
        Node next = graph_edge(graph, cur, i).to;
        if (!seen[next]) {
            prev[next] = cur;
            stack_push(s, next);
        }
    }
}

void step(const Graph *graph, int *seen, int *prev, Stack *s) {
    Node cur = stack_pop(s);
    if (seen[cur])
        fprintf(stderr, "error? %d again\n", cur);
    else
        visit(graph, cur, seen, prev, s);
}

Path dfs(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph), counter;
    int *seen = make_array(n), *prev = make_array(n);
    Stack *s = stack_new();
    visit(graph, start, seen, prev, s);
    while (!seen[goal] && !stack_is_empty(s))
        step(graph, seen, prev, s);
    Path p = seen[goal] ? path_from_parents(prev, start, goal) : NO_PATH;
    stack_free(s);
    free(seen);
    free(prev);
    return p;
}
