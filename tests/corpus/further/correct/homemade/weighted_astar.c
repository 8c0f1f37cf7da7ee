/* Keeps a sorted list of route records, breaks ties by higher g, and reopens nodes. */
#include "search.h"

#include <stdlib.h>

typedef struct Route {
    Node node;
    int length;
    double g, f;
    struct Route *before, *next, *older;
} Route;

typedef struct { const Graph *graph; Route **best, *open, *all; } Search;

static void offer(Search *s, Node node, double g, Route *before) {
    if (s->best[node] && s->best[node]->g <= g) return;
    double f = g + 2.0 * graph_estimate(s->graph, node);
    Route **at = &s->open, *r = malloc(sizeof *r);
    while (*at && ((*at)->f < f || ((*at)->f == f && (*at)->g > g))) at = &(*at)->next;
    *r = (Route){node, before ? before->length + 1 : 1, g, f, before, *at, s->all};
    *at = s->all = s->best[node] = r;
}

Path weighted_astar(const Graph *graph, Node start, Node goal) {
    Search s = {graph, calloc(graph_node_count(graph), sizeof(Route *)), NULL, NULL};
    Path path = NO_PATH;
    offer(&s, start, 0, NULL);
    while (s.open) {
        Route *r = s.open;
        s.open = r->next;
        if (s.best[r->node] != r) continue;
        graph_visit(graph, r->node);
        if (r->node == goal) {
            path = (Path){malloc(r->length * sizeof(Node)), r->length};
            for (; r; r = r->before) path.nodes[r->length - 1] = r->node;
            break;
        }
        for (int i = 0; i < graph_degree(graph, r->node); i++) {
            Edge e = graph_edge(graph, r->node, i);
            offer(&s, e.to, r->g + e.cost, r);
        }
    }
    while (s.all) {
        Route *r = s.all;
        s.all = r->older;
        free(r);
    }
    free(s.best);
    return path;
}
