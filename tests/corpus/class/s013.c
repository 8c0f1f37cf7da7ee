/* BFS with a linked list. Cells are not freed when they leave the queue,
   because each one points back at the cell that found it. */
#include <stdlib.h>
#include "search.h"

struct cell {
   Node id;
   struct cell *back;
   struct cell *next;
};

static struct cell *cons(Node id, struct cell *back)
{
   struct cell *c = malloc(sizeof(struct cell));
   if (!c) abort();
   c->id = id;
   c->back = back;
   c->next = NULL;
   return c;
}

static int depth(const struct cell *c)
{
   return c ? 1 + depth(c->back) : 0;
}

Path bfs(const Graph *graph, Node start, Node goal)
{
   char *listed = calloc(graph_node_count(graph), 1);
   struct cell *first = cons(start, NULL);
   struct cell *last = first, *c;
   Path p = NO_PATH;

   listed[start] = 1;
   for (c = first; c && c->id != goal; c = c->next) {
      graph_visit(graph, c->id);
      for (int i = 0; i < graph_degree(graph, c->id); i++) {
         Node to = graph_edge(graph, c->id, i).to;
         if (!listed[to]) {
            last->next = cons(to, c);
            last = last->next;
            listed[to] = 1;
         }
      }
   }

   if (c) {
      int slot = p.length = depth(c);
      p.nodes = malloc(slot * sizeof(Node));
      for (; c; c = c->back)
         p.nodes[--slot] = c->id;
   }

   while (first) {
      c = first->next;
      free(first);
      first = c;
   }
   free(listed);
   return p;
}
