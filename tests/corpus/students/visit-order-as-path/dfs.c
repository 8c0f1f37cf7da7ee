/* Wrong: returns every visited node in visiting order as the path, dead ends included; leaks the stack when the goal is found. */
#include "search.h"
#include "stack.h"
#include <stdlib.h>

static int contains(Path lst, Node x) {
    for (int i = lst.length - 1; i >= 0; i--)
        if (lst.nodes[i] == x) return 1;
    return 0;
}

static void append(Path *lst, Node x) {
    lst->nodes = realloc(lst->nodes, (lst->length + 1) * sizeof(Node));
    lst->nodes[lst->length] = x;
    lst->length += 1;
}

Path dfs(const Graph *graph, Node start, Node goal) {
    Path route = {NULL, 0};
    Stack *to_do = stack_new();
    stack_push(to_do, start);
    while (stack_is_empty(to_do) == 0) {
        Node item = stack_pop(to_do);
        if (contains(route, item)) continue;
        append(&route, item);
        graph_visit(graph, item);
        if (item == goal) return route;
        for (int i = 0; i < graph_degree(graph, item); i++) {
            Node other = graph_edge(graph, item, i).to;
            if (!contains(route, other)) stack_push(to_do, other);
        }
    }
    stack_free(to_do);
    free(route.nodes);
    return NO_PATH;
}
