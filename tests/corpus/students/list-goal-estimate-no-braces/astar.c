/* Wrong: asks for the goal's estimate instead of the neighbour's, so h is always 0; missing braces set the parent even when the route is not cheaper; list cells still on the frontier are never freed. */
#include <stdlib.h>
#include <math.h>
#include "search.h"
#include "path.h"

typedef struct link *LIST;
struct link { Node id; double f; LIST rest; };

static LIST ins(LIST l, Node id, double f)
{
    if (l != NULL && l->f <= f) {
        l->rest = ins(l->rest, id, f);
        return l;
    }
    LIST c = malloc(sizeof(struct link));
    c->id = id; c->f = f; c->rest = l;
    return c;
}

Path astar(const Graph *graph, Node start, Node goal)
{
    int n = graph_node_count(graph);
    double g[n];
    Node p[n];
    int shut[n];
    for (int i = 0; i < n; i++) { g[i] = INFINITY; p[i] = NO_NODE; shut[i] = 0; }
    g[start] = 0;
    LIST fringe = ins(NULL, start, 0);

    while (fringe) {
        LIST first = fringe;
        Node x = first->id;
        fringe = first->rest;
        free(first);
        if (shut[x]++) continue;
        graph_visit(graph, x);
        if (x == goal) break;
        for (int i = 0; i < graph_degree(graph, x); i++) {
            Edge e = graph_edge(graph, x, i);
            if (shut[e.to]) continue;
            if (g[x] + e.cost < g[e.to])
                g[e.to] = g[x] + e.cost;
                p[e.to] = x;
            fringe = ins(fringe, e.to, g[e.to] + graph_estimate(graph, goal));
        }
    }
    return path_from_parents(p, start, goal);
}
