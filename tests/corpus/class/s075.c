#include <stdlib.h>
#include "search.h"
#include "queue.h"
#include "path.h"

/* ---- library: bitset ---- */
typedef unsigned long long u64;
static int test_and_set(u64 *bs, int i) {
  int was = bs[i / 64] >> (i % 64) & 1;
  bs[i / 64] |= 1ULL << (i % 64);
  return was;
}
#define each_adj(v, g, u) \
  for (int _i = 0, v; _i < graph_degree(g, u) && (v = graph_edge(g, u, _i).to, 1); _i++)
/* ---- end library ---- */

static int solve(const Graph *g, Queue *bag, u64 *mark, int *from, int fin) {
  while (!queue_is_empty(bag)) {
    int top = queue_pop(bag);
    if (top == fin) return 1;
    graph_visit(g, top);
    each_adj(nb, g, top) if (!test_and_set(mark, nb)) {
      from[nb] = top;
      queue_push(bag, nb);
    }
  }
  return 0;
}

Path bfs(const Graph *graph, Node start, Node goal) {
  int tot = graph_node_count(graph);
  u64 *mark = calloc(tot / 64 + 1, 8);
  int *from = calloc(tot, 4);
  Queue *bag = queue_new();
  test_and_set(mark, start);
  queue_push(bag, start);

  Path answer = NO_PATH;
  if (solve(graph, bag, mark, from, goal)) answer = path_from_parents(from, start, goal);
  free(mark); free(from); queue_free(bag);
  return answer;
}
