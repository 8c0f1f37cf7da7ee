#include <stdlib.h>
#include <stdbool.h>
#include "search.h"
#include "queue.h"
#include "path.h"

// bfs variables
typedef struct
{
  bool* seen;
  Node* prev;
  const Graph* map;
  Queue* fifo;
} State;

// duplicates get ignored
static void enqueueNew(State* st, Node v, Node from)
{
  if (st->seen[v]) return;
  queue_push(st->fifo, v);
  st->prev[v] = from;
  st->seen[v] = true;
}

// one iteration of the main loop
static Node advance(State* st)
{
  Node u = queue_pop(st->fifo);
  graph_visit(st->map, u);
  for (int k = 0; k < graph_degree(st->map, u); k++)
    enqueueNew(st,
               graph_edge(st->map, u, k).to, u);
  return u;
}

// no leaks
static void cleanup(State* st)
{
  free(st->prev); free(st->seen);
  queue_free(st->fifo);
}

// has to be called first
static void prepare(State* st, const Graph* g)
{
  st->fifo = queue_new();
  int sz = graph_node_count(g);
  st->prev = malloc(sz * sizeof(Node));
  for (int x = 0; x < sz; x++) st->prev[x] = NO_NODE;
  st->seen = calloc(sz, sizeof(bool));
  st->map = g;
}

Path bfs(const Graph* g, Node source, Node target)
{
  State s;
  prepare(&s, g);
  enqueueNew(&s, source, NO_NODE);

  while (!queue_is_empty(s.fifo))
    if (advance(&s) == target) break;

  Path output = path_from_parents(s.prev, source, target);
  cleanup(&s);
  return output;
}
