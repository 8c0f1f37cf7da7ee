#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

/* Grows the BFS tree in `tree`. True if dst was reached. */
static bool explore(const Graph *g, Node src, Node dst, Node *tree, Queue *work) {
  tree[src] = src;
  for (queue_push(work, src); !queue_is_empty(work);) {
    Node top = queue_pop(work);
    graph_visit(g, top);
    if (top == dst)
      return true;
    for (int i = 0; i < graph_degree(g, top); ++i) {
      Node succ = graph_edge(g, top, i).to;
      if (tree[succ] == NO_NODE) {
        tree[succ] = top;
        queue_push(work, succ);
      }
    }
  }
  return false;
}

Path bfs(const Graph *graph, Node start, Node goal) {
  int n = graph_node_count(graph);
  Node tree[n]; /* 40 KB at most, fine on the stack */
  while (n--)
    tree[n] = NO_NODE;

  Queue *work = queue_new();
  bool ok = explore(graph, start, goal, tree, work);
  queue_free(work);

  if (!ok)
    return NO_PATH;
  return path_from_parents(tree, start, goal);
}
