#include "path.h"
#include "queue.h"
#include "search.h"
#include <stdbool.h>
#include <stdlib.h>
#include <stdio.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    Queue *Q = queue_new();
    int N = graph_node_count(graph);
    int *visited = calloc(N, sizeof(int));
    int *par = malloc(N*sizeof(int));
    int a = 0;
    while (a < N) {
        par[a] = -1;
        a++;
    }
    queue_push(Q, start);
    while (!queue_is_empty(Q)) {
        int x = queue_pop(Q);
        if (visited[x] == 1) continue; // dont visit twice
        visited[x] = 1;
        graph_visit(graph, x);
        //printf("at %d\n", x);
        if (x == goal) break;
        int b = 0;
        while (b < graph_degree(graph, x)) {
            int y = graph_edge(graph, x, b).to;
            if (visited[y] != 1) {
                par[y] = x;
                queue_push(Q, y);
            }
            b++;
        }
    }
    Path ans = path_from_parents(par, start, goal);
    //printf("len %d\n", ans.length);
    free(visited); free(par);
    queue_free(Q);
    return ans;
}
