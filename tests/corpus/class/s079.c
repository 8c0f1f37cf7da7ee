#include <stdio.h>
#include <stdlib.h>
#include "search.h"
#include "path.h"

struct cell {
  Node val;
  struct cell *next;
};

static struct cell *append(struct cell *last, Node val) {
  struct cell *c = malloc(sizeof(struct cell));
  if (c == NULL) {
    puts("malloc failed");
    exit(1);
  }
  c->val = val;
  c->next = NULL;
  if (last != NULL) last->next = c;
  return c;
}

Path bfs(const Graph *graph, Node start, Node goal) {
  int size = graph_node_count(graph);
  Node prev[size];
  while (size > 0) prev[--size] = -1;
  prev[start] = start; // so it doesnt get added again

  struct cell *first = append(NULL, start);
  struct cell *last = first;
  struct cell *it;
  for (it = first; it != NULL && it->val != goal; it = it->next) {
    graph_visit(graph, it->val);
    for (int e = 0; e < graph_degree(graph, it->val); e++) {
      Node other = graph_edge(graph, it->val, e).to;
      if (prev[other] == -1) {
        prev[other] = it->val;
        last = append(last, other);
      }
    }
  }

  // delete the list (from lab 2)
  while (first) {
    it = first->next;
    free(first);
    first = it;
  }
  if (prev[goal] == -1) return NO_PATH;
  else return path_from_parents(prev, start, goal);
}
