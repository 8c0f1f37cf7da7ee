/* A static buffer that grows on demand, is kept between calls, is cleared on each, and is freed
 * at exit. It holds a copy of the graph, with each node's edges sorted by qsort. */
#ifndef WORKSPACE_H
#define WORKSPACE_H

#include "path.h"
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    Edge *out;
    int degree, next;
    bool closed;
    double g, h;
} Vertex;

static Vertex *vertex;
static Node *parent, *list;
static Edge *edges;
static int node_room, edge_room;

static void release(void) {
    free(vertex);
    free(parent);
    free(list);
    free(edges);
}

static int by_cost(const void *left, const void *right) {
    const Edge *a = left, *b = right;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost) : a->to - b->to;
}

static void load(const Graph *graph) {
    int n = graph_node_count(graph), m = graph_edge_count(graph);
    if (node_room == 0)
        atexit(release);
    if (n > node_room) {
        node_room = n;
        vertex = realloc(vertex, n * sizeof *vertex);
        parent = realloc(parent, n * sizeof *parent);
        list = realloc(list, n * sizeof *list);
    }
    if (m >= edge_room)
        edges = realloc(edges, (edge_room = m + 1) * sizeof *edges);
    Edge *out = edges;
    for (Node v = 0; v < n; v++) {
        int degree = graph_degree(graph, v);
        for (int i = 0; i < degree; i++)
            out[i] = graph_edge(graph, v, i);
        qsort(out, degree, sizeof *out, by_cost);
        vertex[v] = (Vertex){.out = out, .degree = degree, .g = INFINITY};
        parent[v] = NO_NODE;
        out += degree;
    }
}

#endif
