#include <stdlib.h>
#include <stdbool.h>

#include "search.h"
#include "path.h"
#include "queue.h"

Path bfs(const Graph* g, Node first, Node last)
{
  /* set everything up */
  int success = 0;
  int numNodes = graph_node_count(g);
  int* known = malloc(numNodes * sizeof(int));
  Node* previous = malloc(numNodes * sizeof(Node));
  Queue* waiting = queue_new();

  for (int n = 0; n <= numNodes - 1; n += 1)
  {
    previous[n] = NO_NODE;
    known[n] = 0;
  }
  known[first] = 1;
  queue_push(waiting, first);

  /* main search loop */
  while (queue_is_empty(waiting) != true)
  {
    Node current = queue_pop(waiting);
    graph_visit(g, current);

    if (current == last) { success = 1; break; }

    for (int e = 0; e < graph_degree(g, current); e += 1)
    {
      if (known[graph_edge(g, current, e).to] == 0)
      {
        queue_push(waiting, graph_edge(g, current, e).to);
        previous[graph_edge(g, current, e).to] = current;
        known[graph_edge(g, current, e).to] = 1;
      }
    }
  }

  queue_free(waiting);
  free(known);

  if (success == 1)
  {
    Path route = path_from_parents(previous, first, last);
    free(previous);
    return route;
  }
  else
  {
    /* not connected */
    free(previous);
    return NO_PATH;
  }
}
