/* My BFS solution */
#include <stdbool.h>
#include <stdlib.h>
#include "queue.h"
#include "search.h"
#include "path.h"

Path bfs(const Graph *gr, Node begin, Node end)
{
  int total = graph_node_count(gr);
  Node *origin = malloc(sizeof(Node) * total);
  bool *hit = malloc(sizeof(bool) * total);
  Queue *waiting = queue_new();

  queue_push(waiting, begin);
  for (int a = 0; a < total; a++) /* default values */
  {
    origin[a] = NO_NODE;
    hit[a] = (a == begin);
  }

  while (true)
  {
    if (queue_is_empty(waiting)) break; /* dead end */

    Node here = queue_pop(waiting);
    graph_visit(gr, here);
    if (here == end) break; /* arrived */

    int deg = graph_degree(gr, here);
    for (int b = 0; b < deg; b++)
    {
      Node other = graph_edge(gr, here, b).to;
      if (!hit[other])
      {
        hit[other] = true;
        queue_push(waiting, other);
        origin[other] = here;
      }
    }
  }

  queue_free(waiting);
  Path solution = hit[end]
    ? path_from_parents(origin, begin, end)
    : NO_PATH;
  free(origin);
  free(hit);
  return solution;
}
