/* The start is pushed with a negative priority, the output holds colour codes and
 * a byte that is not UTF-8, and a static function is never used. */
#include "path.h"
#include "pqueue.h"
#include <stdio.h>
#include <stdlib.h>

static void dump(int *a, int n) {
    for (int i = 0; i < n; i++)
        printf("%d ", a[i]);
}

int *make_array(int n) {
    int *a = malloc(n * sizeof(int));
    for (int i = 0; i < n; i++)
        a[i] = NO_NODE;
    return a;
}

Path greedy(const Graph *graph, Node start, Node goal) {
    int *prev = make_array(graph_node_count(graph));
    PQueue *pq = pqueue_new();
    prev[start] = start;
    pqueue_push(pq, start, -1);
    while (pqueue_is_empty(pq) == false) {
        int cur = pqueue_pop(pq);
        graph_visit(graph, cur);
        if (cur == goal) {
            printf("\033[32mtrouv\xe9 <goal> & \"done\"\033[0m\n");
            break;
        }
        for (int i = 0; i < graph_degree(graph, cur); i++) {
            int next = graph_edge(graph, cur, i).to;
            if (prev[next] != NO_NODE)
                continue;
            prev[next] = cur;
            pqueue_push(pq, next, graph_estimate(graph, next));
        }
    }
    fflush(stdout);
    Path p = path_from_parents(prev, start, goal);
    pqueue_free(pq);
    free(prev);
    return p;
}
