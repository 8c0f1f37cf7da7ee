/* Non-static globals, a helper named `visit` as in dfs.c, and output with no newline. */
#include "path.h"
#include <stdio.h>
#include <stdlib.h>

const Graph *G;
int *prev, found, target;

int *make_array(int n, int value) {
    int *a = malloc(sizeof(int) * n);
    for (unsigned i = 0; i < n; i++)
        a[i] = value;
    return a;
}

void visit(int cur, int from) {
    if (found || prev[cur] != -1)
        return;
    prev[cur] = from;
    printf("%d > ", cur);
    graph_visit(G, cur);
    if (cur == target)
        found = 1;
    for (int i = 0; i < graph_degree(G, cur); i++)
        visit(graph_edge(G, cur, i).to, cur);
}

Path dfs_recursive(const Graph *graph, Node start, Node goal) {
    G = graph;
    target = goal;
    found = 0;
    prev = make_array(graph_node_count(graph), -1);
    visit(start, start);
    Path p = path_from_parents(prev, start, goal);
    free(prev);
    return p;
}
