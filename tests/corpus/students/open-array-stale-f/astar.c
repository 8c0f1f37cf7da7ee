/* Wrong: a cheaper route to an open node updates its g and parent but not its f. */
#include "path.h"
#include "search.h"
#include <stdlib.h>

enum colour { WHITE, GREY, BLACK };
struct cell { enum colour c; double gScore, fScore; };

Path astar(const Graph *graph, Node start, Node goal) {
  int n = graph_node_count(graph);
  struct cell *cells = calloc(n, sizeof(struct cell));
  Node *openSet = malloc(n * sizeof(Node));
  Node *cameFrom = malloc(n * sizeof(Node));
  int numOpen = 0;
  for (int i = 0; i < n; i++) cameFrom[i] = NO_NODE;

  openSet[numOpen++] = start;
  cells[start] = (struct cell){GREY, 0, graph_estimate(graph, start)};
  while (numOpen > 0) {
    int lo = 0;
    for (int i = 1; i < numOpen; i++)
      if (cells[openSet[i]].fScore < cells[openSet[lo]].fScore) lo = i;
    Node q = openSet[lo];
    openSet[lo] = openSet[--numOpen];
    cells[q].c = BLACK;
    graph_visit(graph, q);
    if (q == goal) break;

    for (int i = 0; i < graph_degree(graph, q); i++) {
      Edge e = graph_edge(graph, q, i);
      double t = cells[q].gScore + e.cost;
      switch (cells[e.to].c) {
      case WHITE:
        cells[e.to] = (struct cell){GREY, t, t + graph_estimate(graph, e.to)};
        cameFrom[e.to] = q;
        openSet[numOpen++] = e.to;
        break;
      case GREY:
        if (t < cells[e.to].gScore) {
          cells[e.to].gScore = t;
          cameFrom[e.to] = q;
        }
        break;
      case BLACK:
        break;
      }
    }
  }
  Path out = path_from_parents(cameFrom, start, goal);
  free(cells);
  free(openSet);
  free(cameFrom);
  return out;
}
