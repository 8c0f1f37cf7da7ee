/* Loops over a linked stack of frames, with one bit for each node. */
#include "search.h"

#include <math.h>
#include <stdlib.h>

typedef struct Frame { Node node; int edge; double g; struct Frame *below; } Frame;
typedef struct { Frame *top; int size; unsigned char *bits; } Trail;

static void push(Trail *t, Node node, double g) {
    Frame *f = malloc(sizeof *f);
    *f = (Frame){node, 0, g, t->top};
    t->top = f;
    t->size++;
    t->bits[node / 8] ^= 1 << node % 8;
}

static Node pop(Trail *t) {
    Frame f = *t->top;
    free(t->top);
    t->top = f.below;
    t->size--;
    t->bits[f.node / 8] ^= 1 << f.node % 8;
    return f.node;
}

Path ida_star(const Graph *graph, Node start, Node goal) {
    Trail t = {NULL, 0, calloc(graph_node_count(graph) / 8 + 1, 1)};
    double next = graph_estimate(graph, start);
    while (!t.top && next < INFINITY) {
        double bound = next;
        next = INFINITY;
        push(&t, start, 0);
        while (t.top && t.top->node != goal) {
            Frame *at = t.top;
            if (at->edge == 0) graph_visit(graph, at->node);
            if (at->edge == graph_degree(graph, at->node)) {
                pop(&t);
                continue;
            }
            Edge e = graph_edge(graph, at->node, at->edge++);
            if (t.bits[e.to / 8] >> e.to % 8 & 1) continue;
            double f = at->g + e.cost + graph_estimate(graph, e.to);
            if (f <= bound) push(&t, e.to, at->g + e.cost);
            else if (f < next) next = f;
        }
    }
    Path path = NO_PATH;
    if (t.top) path = (Path){malloc(t.size * sizeof(Node)), t.size};
    for (int i = path.length - 1; i >= 0; i--) path.nodes[i] = pop(&t);
    free(t.bits);
    return path;
}
