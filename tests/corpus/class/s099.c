#include "path.h"
#include "queue.h"
#include "search.h"
#include <stdbool.h>
#include <stdlib.h>
#include <stdio.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    Node p[10000];
    bool f[10000] = {false};
    for (int z=0; z<10000; z++) { p[z]=NO_NODE; }
    Queue *qu = queue_new();
    int ok=0;

    queue_push(qu,start); f[start]=true;

    while (!ok && !queue_is_empty(qu)) {
        Node nd = queue_pop(qu);
        graph_visit(graph,nd);
        // look at neighbors
        for (int z=0; z<graph_degree(graph,nd) && !ok; z++) {
            Node nxt = graph_edge(graph,nd,z).to;
            if (f[nxt]) continue;
            p[nxt]=nd; f[nxt]=true;
            if (nxt==goal) ok=1;
            else queue_push(qu,nxt);
        }
    }
    // while (!queue_is_empty(qu)) queue_pop(qu);
    queue_free(qu);

    if (ok) {
        printf("yay\n");
        return path_from_parents(p,start,goal);
    }
    return NO_PATH;
}
