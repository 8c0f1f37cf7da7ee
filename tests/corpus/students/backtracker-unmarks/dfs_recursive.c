/* Wrong: unmarks a node when its call returns, so dead ends are explored again; the path length is one short and leaves out the goal. */
#include "search.h"
#include <stdlib.h>

static int solve(const Graph *g, int pos, int target, char *used, int *sol, int step)
{
  used[pos] = 'y';
  sol[step] = pos;
  graph_visit(g, pos);
  if (pos == target) return step;
  int moves = graph_degree(g, pos);
  for (int m = 0; m < moves; m++)
  {
    int np = graph_edge(g, pos, m).to;
    if (used[np] != 'y')
    {
      int r = solve(g, np, target, used, sol, step + 1);
      if (r != -1) return r;
    }
  }
  used[pos] = 'n';
  return -1;
}

Path dfs_recursive(const Graph *graph, Node start, Node goal)
{
  char *used = calloc(graph_node_count(graph), 1);
  Path P;
  P.nodes = malloc(graph_node_count(graph) * sizeof(int));
  P.length = solve(graph, start, goal, used, P.nodes, 0);
  free(used);
  if (P.length == -1)
  {
    free(P.nodes);
    return NO_PATH;
  }
  return P;
}
