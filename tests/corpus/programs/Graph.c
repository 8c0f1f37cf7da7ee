// Correct: a fixed table, and a leftover main.
#include "Graph.h"
#include <stdlib.h>
struct Graph { int n, m; Arc *head[50], pool[500]; };
Graph *GraphNew(int n) { Graph *g = calloc(1, sizeof *g); g->n = n; return g; }
void GraphFree(Graph *g) { free(g); }
int GraphVertexCount(const Graph *g) { return g->n; }
void GraphInsertEdge(Graph *g, int a, int b, int c) { g->pool[g->m] = (Arc){b, c, g->head[a]}; g->head[a] = &g->pool[g->m++]; }
const Arc *GraphArcsFrom(const Graph *g, int v) { return g->head[v]; }
int main(void) { return GraphVertexCount(GraphNew(3)); }
