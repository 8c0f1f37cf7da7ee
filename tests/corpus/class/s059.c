#include "search.h"
#include <stdlib.h>

typedef struct { int v, from, len; } st;

// never pop for real, "from" is an index into the queue itself
Path bfs(const Graph *G, Node S, Node T)
{
  int N = graph_node_count(G);
  st *a = malloc(sizeof(st) * (N + 5));
  char *used = calloc(N + 5, 1);
  int sz = 1, hit = -1;
  a[0] = (st){S, -1, 1};
  used[S] = 1;
  for (int i = 0; i < sz; i++) {
    if (a[i].v == T) { hit = i; break; }
    graph_visit(G, a[i].v);
    int deg = graph_degree(G, a[i].v);
    while (deg--) {
      int to = graph_edge(G, a[i].v, deg).to;
      if (!used[to]) {
        used[to] = 1;
        a[sz++] = (st){to, i, a[i].len + 1};
      }
    }
  }
  free(used);
  if (hit < 0) { free(a); return NO_PATH; }
  int k = a[hit].len;
  Path res = {malloc(sizeof(int) * k), k};
  for (; hit >= 0; hit = a[hit].from) res.nodes[--k] = a[hit].v;
  free(a);
  return res;
}
