/* A context struct, and neighbours rotated by the depth. The caller visits a node just before
 * it recurses into it. */
#include "path.h"
#include <stdlib.h>

typedef struct {
    const Graph *graph;
    Node goal;
    Node *parent;
} Search;

static void descend(Search *s, Node u, int depth) {
    int degree = graph_degree(s->graph, u);
    for (int i = 0; i < degree && s->parent[s->goal] == NO_NODE; i++) {
        Node v = graph_edge(s->graph, u, (i + depth) % degree).to;
        if (s->parent[v] != NO_NODE)
            continue;
        s->parent[v] = u;
        graph_visit(s->graph, v);
        descend(s, v, depth + 1);
    }
}

Path dfs_recursive(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    Search s = {graph, goal, malloc(n * sizeof(Node))};
    for (int v = 0; v < n; v++)
        s.parent[v] = v == start ? v : NO_NODE;
    graph_visit(graph, start);
    descend(&s, start, 1);
    Path path = path_from_parents(s.parent, start, goal);
    free(s.parent);
    return path;
}
