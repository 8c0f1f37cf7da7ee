/* Wrong: a node stays marked for the whole round, so a cheaper route to it is missed. */
#include "search.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    const Graph *graph;
    Node goal;
    bool *on_path;
    double bound, next;
    Path path;
} Search;

static bool probe(Search *s, Node node, double g, int depth) {
    double f = g + graph_estimate(s->graph, node);
    if (f > s->bound) {
        if (f < s->next) s->next = f;
        return false;
    }
    graph_visit(s->graph, node);
    bool found = node == s->goal;
    if (found) s->path = (Path){malloc((depth + 1) * sizeof(Node)), depth + 1};
    s->on_path[node] = true;
    for (int i = 0; !found && i < graph_degree(s->graph, node); i++) {
        Edge e = graph_edge(s->graph, node, i);
        if (!s->on_path[e.to]) found = probe(s, e.to, g + e.cost, depth + 1);
    }
    if (found) s->path.nodes[depth] = node;
    return found;
}

Path ida_star(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    Search s = {graph, goal, calloc(n, sizeof(bool)), 0, graph_estimate(graph, start), NO_PATH};
    do {
        s.bound = s.next;
        s.next = INFINITY;
        for (int i = 0; i < n; i++) s.on_path[i] = false;
    } while (!probe(&s, start, 0, 0) && s.next < INFINITY);
    free(s.on_path);
    return s.path;
}
