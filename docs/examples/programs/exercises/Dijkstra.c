/* Write the function of Dijkstra.h. */
#include "Dijkstra.h"

#include <stdlib.h>

int *dijkstra(const Graph *graph, int source) {
    /* TODO */
    (void)graph;
    (void)source;
    return NULL;
}
