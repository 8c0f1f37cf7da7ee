#include <stdlib.h>
#include <stdio.h>
#include "search.h"
#include "queue.h"

/* Bookkeeping for one vertex */
typedef struct
{
  Node pred;
  int reached;
  int level;
} Record;

static void discover(Record *recs, Node v, Node pred)
{
  recs[v].pred = pred;
  if (pred == NO_NODE)
    recs[v].level = 0;
  else
    recs[v].level = recs[pred].level + 1;
  recs[v].reached = 1;
}

static Path build_route(Record *recs, Node dst);

Path bfs(const Graph *g, Node src, Node dst)
{
  int iterations = 0;
  int arrived = 0;
  int vertices = graph_node_count(g);
  if (vertices <= 0)
    return NO_PATH;
  Queue *frontier = queue_new();
  Record *recs = calloc(vertices, sizeof(Record));
  queue_push(frontier, src);
  discover(recs, src, NO_NODE);

  /* Main search loop */
  while (1)
  {
    if (queue_is_empty(frontier))
      break;
    Node u = queue_pop(frontier);
    graph_visit(g, u);
    iterations++;
    if (u == dst)
    {
      arrived = 1;
      break;
    }
    for (int e = 0; e < graph_degree(g, u); e++)
    {
      Node adj = graph_edge(g, u, e).to;
      if (adj < 0 || adj >= vertices)
        continue;
      if (recs[adj].reached == 1) /* already handled */
        continue;
      queue_push(frontier, adj);
      discover(recs, adj, u);
    }
  }

  Path result = NO_PATH;
  printf("iterations: %d\n", iterations);
  if (arrived && recs[dst].reached)
    result = build_route(recs, dst);
  free(recs);
  queue_free(frontier);
  return result;
}

/* Reconstructs the route using the predecessors */
static Path build_route(Record *recs, Node dst)
{
  Node walker = dst;
  Path route;
  route.length = recs[dst].level + 1;
  route.nodes = malloc(sizeof(Node) * (route.length + 1));
  while (walker != NO_NODE)
  {
    route.nodes[recs[walker].level] = walker;
    walker = recs[walker].pred;
  }
  return route;
}
