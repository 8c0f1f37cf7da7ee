#include <stdio.h>
#include <stdlib.h>
#include "search.h"
#define MAXN 200005

int vis[MAXN], pre[MAXN], que[MAXN], tim; // timestamp trick, no memset between tests
int *out, cnt;

static void print_path(int s, int x) {
    if (x != s) print_path(s, pre[x]);
    out[cnt++] = x;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    ++tim;
    int hh = 0, tt = -1;
    que[++tt] = start, vis[start] = tim;
    while (hh <= tt) {
        int x = que[hh++];
        graph_visit(graph, x);
        if (x == goal) {
            out = malloc(sizeof(int) * hh), cnt = 0; // path can't be longer than #popped
            print_path(start, x);
            return (Path){out, cnt};
        }
        for (int i = 0, m = graph_degree(graph, x); i < m; i++) {
            int y = graph_edge(graph, x, i).to;
            if (vis[y] != tim) vis[y] = tim, pre[y] = x, que[++tt] = y;
        }
    }
    // puts("-1");
    return NO_PATH;
}
