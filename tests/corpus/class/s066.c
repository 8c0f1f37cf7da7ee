// I think of it as a wave equation in discrete time: T(i) is the arrival time
// at vertex i (counting from 1, with 0 for "not yet"). The front at time t is
// the level set {i : T(i) = t}. Costs O(n * diameter) but needs no queue.

#include "search.h"
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    int N, i, j, k, t, moved;
    int *T, *f;
    Path P;

    N = graph_node_count(graph);
    T = calloc(N, sizeof(int));
    f = calloc(N, sizeof(int));

    T[start] = 1;   // initial condition
    t = 1;
    moved = 1;

    while (moved == 1 && T[goal] == 0) {
        moved = 0;
        for (i = 0; i <= N-1; i++) {
            if (T[i] == t && T[goal] == 0) {
                graph_visit(graph, i);
                for (k = 0; k <= graph_degree(graph, i)-1; k++) {
                    j = graph_edge(graph, i, k).to;
                    if (T[j] == 0) {
                        T[j] = t+1;
                        f[j] = i;
                        moved = 1;
                    }
                }
            }
        }
        t = t+1;
    }

    // the path is the orbit goal, f(goal), f(f(goal)), ... read backwards
    P.length = T[goal];
    P.nodes = NULL;
    if (P.length != 0) {
        P.nodes = calloc(P.length, sizeof(Node));
        i = goal;
        for (k = 1; k <= P.length; k++) {
            P.nodes[P.length-k] = i;
            i = f[i];
        }
    }

    free(T);
    free(f);
    return P;
}
