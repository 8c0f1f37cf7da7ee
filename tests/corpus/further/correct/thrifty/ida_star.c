/* Keeps the path as links in the call stack, and tries the last edge first. */
#include "search.h"

#include <math.h>
#include <stdlib.h>

typedef struct Step { Node node; int length; const struct Step *back; } Step;

static Path answer;

static double dive(const Graph *g, const Step *at, Node goal, double cost, double bound) {
    double f = cost + graph_estimate(g, at->node), least = INFINITY;
    if (f > bound) return f;
    if (at->node == goal) {
        answer = (Path){malloc(at->length * sizeof(Node)), at->length};
        for (; at; at = at->back) answer.nodes[at->length - 1] = at->node;
        return f;
    }
    graph_visit(g, at->node);
    for (int i = graph_degree(g, at->node); i-- && !answer.nodes;) {
        Edge e = graph_edge(g, at->node, i);
        const Step *p = at;
        while (p && p->node != e.to) p = p->back;
        if (p) continue;
        double over = dive(g, &(Step){e.to, at->length + 1, at}, goal, cost + e.cost, bound);
        if (over < least) least = over;
    }
    return least;
}

Path ida_star(const Graph *g, Node start, Node goal) {
    answer = NO_PATH;
    for (double bound = 0; !answer.nodes && bound < INFINITY;)
        bound = dive(g, &(Step){start, 1, NULL}, goal, 0, bound);
    return answer;
}
