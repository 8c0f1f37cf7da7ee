/* Checks the mark on entry. The path goes onto a course stack as the calls return. */
#include "stack.h"
#include <stdlib.h>

/* Returns the number of nodes from u to the goal, or 0. */
static int walk(const Graph *graph, Node u, Node goal, char *done, Stack *trail) {
    if (done[u])
        return 0;
    done[u] = 1;
    graph_visit(graph, u);
    int rest = 0;
    if (u != goal) {
        for (int i = graph_degree(graph, u) - 1; i >= 0 && !rest; i--)
            rest = walk(graph, graph_edge(graph, u, i).to, goal, done, trail);
        if (!rest)
            return 0;
    }
    stack_push(trail, u);
    return rest + 1;
}

Path dfs_recursive(const Graph *graph, Node start, Node goal) {
    char *done = calloc(graph_node_count(graph), 1);
    Stack *trail = stack_new();
    Path path = {NULL, walk(graph, start, goal, done, trail)};
    if (path.length)
        path.nodes = malloc(path.length * sizeof(Node));
    for (int i = 0; i < path.length; i++)
        path.nodes[i] = stack_pop(trail);
    stack_free(trail);
    free(done);
    return path;
}
