/* Two functions call each other, and follow the cheapest unused edge first. */
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct { const Graph *graph; bool *seen; } Walk;

static void arrive(Walk *w, Node at);

static bool step(Walk *w, Node at) {
    Edge best = {NO_NODE, 0};
    for (int i = 0; i < graph_degree(w->graph, at); i++) {
        Edge e = graph_edge(w->graph, at, i);
        if (!w->seen[e.to] && (best.to == NO_NODE || e.cost < best.cost)) best = e;
    }
    if (best.to == NO_NODE) return false;
    arrive(w, best.to);
    return true;
}

static void arrive(Walk *w, Node at) {
    graph_visit(w->graph, at);
    w->seen[at] = true;
    while (step(w, at)) {}
}

void depth_walk(const Graph *graph, Node start) {
    Walk w = {graph, calloc(graph_node_count(graph), sizeof(bool))};
    arrive(&w, start);
    free(w.seen);
}
