/* Wrong: pushes each neighbour with the current node's estimate instead of its own. */
#include "path.h"
#include "pqueue.h"
#include "search.h"
#include <stdlib.h>

Path greedy(const Graph *grafo, Node inicio, Node meta) {
   int total = graph_node_count(grafo), i;
   Node *padre = malloc(sizeof(Node) * total);
   short *visto = calloc(total, sizeof(short));
   PQueue *cola = pqueue_new();
   Node actual = NO_NODE, vecino;
   Path camino;

   for (i = 0; i < total; i++) *(padre + i) = NO_NODE;
   visto[inicio] = 1;
   pqueue_push(cola, inicio, graph_estimate(grafo, inicio));
   do {
      actual = pqueue_pop(cola);
      graph_visit(grafo, actual);
      // recorrer vecinos
      for (i = 0; actual != meta && i < graph_degree(grafo, actual); i++) {
         vecino = graph_edge(grafo, actual, i).to;
         if (visto[vecino] == 0) {
            visto[vecino] = 1;
            *(padre + vecino) = actual;
            pqueue_push(cola, vecino, graph_estimate(grafo, actual));
         }
      }
   } while (actual != meta && !pqueue_is_empty(cola));

   camino = path_from_parents(padre, inicio, meta);
   pqueue_free(cola); free(visto); free(padre);
   return camino;
}
