/* Three-colouring as in the textbook proof.
   Invariant: Q consists of exactly the grey vertices, and no edge
   runs from a black vertex to a white one. */

#include <assert.h>
#include <stdlib.h>

#include "path.h"
#include "queue.h"
#include "search.h"

enum colour { WHITE, GREY, BLACK };

Path
bfs (const Graph *graph, Node start, Node goal)
{
  int order = graph_node_count (graph);
  assert (0 <= start && start < order);
  assert (0 <= goal && goal < order);

  enum colour *chi = malloc (order * sizeof *chi);
  Node *tree = malloc (order * sizeof *tree);
  assert (chi && tree);

  for (Node w = 0; w != order; ++w)
    {
      chi[w] = WHITE;
      tree[w] = NO_NODE;
    }

  Queue *Q = queue_new ();
  chi[start] = GREY;
  queue_push (Q, start);

  while (!(queue_is_empty (Q) || chi[goal] == BLACK))
    {
      Node v = queue_pop (Q);
      assert (chi[v] == GREY);
      graph_visit (graph, v);

      for (int e = 0, valency = graph_degree (graph, v); e != valency; ++e)
        {
          Node w = graph_edge (graph, v, e).to;
          if (chi[w] == WHITE)
            {
              chi[w] = GREY;
              tree[w] = v;
              queue_push (Q, w);
            }
        }
      chi[v] = BLACK;
    }

  /* In a tree the path from the root is unique. */
  Path geodesic = path_from_parents (tree, start, goal);
  queue_free (Q);
  free (tree);
  free (chi);
  return geodesic;
}
