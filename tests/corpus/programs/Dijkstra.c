// Correct: relaxes until nothing changes, with a queue_push of its own.
#include "Dijkstra.h"
#include <stdlib.h>
int waiting[4000], tail;
void queue_push(int v) { waiting[tail++] = v; }
int *dijkstra(const Graph *g, int s) {
    int n = GraphVertexCount(g), *d = malloc(n * sizeof *d);
    for (int v = 0; v < n; v++) d[v] = v == s ? 0 : -1;
    queue_push(s);
    for (int head = 0; head < tail; head++)
        for (const Arc *a = GraphArcsFrom(g, waiting[head]); a; a = a->next)
            if (d[a->to] < 0 || d[waiting[head]] + a->cost < d[a->to]) { d[a->to] = d[waiting[head]] + a->cost; queue_push(a->to); }
    return d;
}
