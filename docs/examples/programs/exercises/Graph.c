/* Write the functions of Graph.h. */
#include "Graph.h"

#include <stdlib.h>

Graph *GraphNew(int vertex_count) {
    /* TODO */
    (void)vertex_count;
    return NULL;
}

void GraphFree(Graph *graph) {
    (void)graph;
}

int GraphVertexCount(const Graph *graph) {
    (void)graph;
    return 0;
}

void GraphInsertEdge(Graph *graph, int from, int to, int cost) {
    (void)graph;
    (void)from;
    (void)to;
    (void)cost;
}

const Arc *GraphArcsFrom(const Graph *graph, int vertex) {
    (void)graph;
    (void)vertex;
    return NULL;
}
