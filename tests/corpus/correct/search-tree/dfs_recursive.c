/* The tree records live on the C stack. It looks for the goal among the neighbours first, and
 * leaves out the goal's visit. */
#include "tree.h"

static Path expand(const Graph *graph, Record *r, Node goal, char *explored) {
    if (r->state == goal)
        return harvest(NULL, r);
    explored[r->state] = 1;
    graph_visit(graph, r->state);

    int degree = graph_degree(graph, r->state);
    Record child = {.state = goal, .depth = r->depth + 1, .parent = r};
    for (int i = 0; i < degree; i++)
        if (graph_edge(graph, r->state, i).to == goal)
            return harvest(NULL, &child);
    for (int i = 0; i < degree; i++) {
        child.state = graph_edge(graph, r->state, i).to;
        if (explored[child.state])
            continue;
        Path path = expand(graph, &child, goal, explored);
        if (path.length > 0)
            return path;
    }
    return NO_PATH;
}

Path dfs_recursive(const Graph *graph, Node start, Node goal) {
    char *explored = calloc(graph_node_count(graph), 1);
    Path path = expand(graph, &(Record){.state = start}, goal, explored);
    free(explored);
    return path;
}
