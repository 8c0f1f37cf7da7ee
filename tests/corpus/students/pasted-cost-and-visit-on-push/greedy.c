/* Wrong: adds the edge's cost to the estimate in the priority; calls graph_visit when a node is pushed instead of when it is popped. */
#include "path.h"
#include "pqueue.h"
#include "search.h"

#define FOREACH_EDGE(e, u) \
    for (int _i = 0; _i < graph_degree(graph, u) && (e = graph_edge(graph, u, _i), 1); _i++)

static Node back[10005];
static char flag[10005];

static void discover(const Graph *graph, PQueue *q, Node v, Node from, double score) {
    flag[v] = 1;
    back[v] = from;
    graph_visit(graph, v);
    pqueue_push(q, v, score);
}

Path greedy(const Graph *graph, Node start, Node goal) {
    for (int i = 0; i < 10005; i++) { flag[i] = 0; back[i] = -1; }
    PQueue *q = pqueue_new();
    Edge e;
    discover(graph, q, start, -1, 0);
    for (;;) {
        if (pqueue_is_empty(q)) break;
        Node u = pqueue_pop(q);
        if (u == goal) break;
        FOREACH_EDGE(e, u)
            if (!flag[e.to])
                discover(graph, q, e.to, u, e.cost + graph_estimate(graph, e.to));
    }
    pqueue_free(q);
    return path_from_parents(back, start, goal);
}
