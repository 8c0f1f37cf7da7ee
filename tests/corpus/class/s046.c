#include "search.h"
#include <assert.h>
#include <stdlib.h>

/* One record per node. "behind" is who stands after it in the queue,
   so the queue needs no memory of its own. */
typedef struct {
   int rank;      /* 0 = unreached, otherwise nodes on the path up to here */
   Node parent;
   Node behind;
} Record;

static Path extract(Record table[], Node end) {
   int len = table[end].rank;
   if (len == 0) { return NO_PATH; }

   Path path = { calloc(len, sizeof(Node)), len };
   assert(path.nodes != NULL);
   path.nodes[len - 1] = end;
   for (int i = len - 1; i > 0; i--) {
      path.nodes[i - 1] = table[path.nodes[i]].parent;
   }
   return path;
}

Path bfs(const Graph *graph, Node start, Node goal) {
   Record *table = calloc(graph_node_count(graph), sizeof(Record));
   assert(table != NULL);

   table[start] = (Record){ 1, NO_NODE, NO_NODE };
   Node tail = start;

   for (Node n = start; n != NO_NODE && n != goal; n = table[n].behind) {
      graph_visit(graph, n);
      for (int i = 0, d = graph_degree(graph, n); i < d; i++) {
         Node m = graph_edge(graph, n, i).to;
         if (table[m].rank == 0) {
            table[m] = (Record){ table[n].rank + 1, n, NO_NODE };
            table[tail].behind = m;
            tail = m;
         }
      }
   }

   Path path = extract(table, goal);
   free(table);
   return path;
}
