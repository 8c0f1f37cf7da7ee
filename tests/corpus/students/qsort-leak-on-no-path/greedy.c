/* Wrong: frees nothing when there is no path. */
#include <stdlib.h>
#include "search.h"
#include "path.h"

struct thing { int who; double h; };

// biggest first so the best one is at the end
static int cmp(const void *a, const void *b) {
    double x = ((const struct thing *)a)->h, y = ((const struct thing *)b)->h;
    return (x < y) - (x > y);
}

Path greedy(const Graph *g, Node s, Node e) {
    int n = graph_node_count(g);
    struct thing *stuff = malloc(n * sizeof(struct thing));
    int *mom = malloc(n * sizeof(int));
    for (int i = 0; i < n; i++) mom[i] = -1;
    mom[s] = s;
    stuff[0].who = s; stuff[0].h = graph_estimate(g, s);
    int howmany = 1;
    while (howmany) {
        qsort(stuff, howmany, sizeof(struct thing), cmp);
        int me = stuff[--howmany].who;
        graph_visit(g, me);
        if (me == e) {
            Path yay = path_from_parents(mom, s, e);
            free(stuff); free(mom);
            return yay;
        }
        for (int i = 0; i < graph_degree(g, me); i++) {
            int kid = graph_edge(g, me, i).to;
            if (mom[kid] >= 0) continue;
            mom[kid] = me;
            stuff[howmany].who = kid;
            stuff[howmany++].h = graph_estimate(g, kid);
        }
    }
    return NO_PATH;
}
