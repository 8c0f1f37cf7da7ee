#include "queue.h"
#include "search.h"
#include <stdlib.h>

static void rev(int *b, int *e) {
    for (--e; b < e; ++b, --e) { int z = *b; *b = *e; *e = z; }
}

Path bfs(const Graph *g, Node st, Node en) {
    int n = graph_node_count(g), ok = 0;
    int *fa = calloc(n, sizeof(int)); // stored +1 so that 0 = unvisited
    Queue *q = queue_new();
    fa[st] = st + 1;
    for (queue_push(q, st); !ok && !queue_is_empty(q);) {
        int c = queue_pop(q);
        graph_visit(g, c);
        for (int k = 0; k < graph_degree(g, c); k++) {
            int w = graph_edge(g, c, k).to;
            if (fa[w]) continue;
            fa[w] = c + 1;
            ok |= w == en; // cut early, saves a layer
            queue_push(q, w);
        }
    }
    queue_free(q);

    int *seq = 0, m = 0;
    if (ok) {
        seq = malloc(n * sizeof(int));
        while (en != st) seq[m++] = en, en = fa[en] - 1;
        seq[m++] = st;
        rev(seq, seq + m);
    }
    free(fa);
    return (Path){.nodes = seq, .length = m};
}
