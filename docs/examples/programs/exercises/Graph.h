/* A directed graph with costs. Its vertices are 0, 1, 2 and so on. */
#ifndef GRAPH_H
#define GRAPH_H

typedef struct Graph Graph;

typedef struct Arc {
    int to;
    int cost;
    struct Arc *next;
} Arc;

Graph *GraphNew(int vertex_count);
void GraphFree(Graph *graph);
int GraphVertexCount(const Graph *graph);
void GraphInsertEdge(Graph *graph, int from, int to, int cost);

/* The arcs that leave a vertex, as a list in any order. */
const Arc *GraphArcsFrom(const Graph *graph, int vertex);

#endif
