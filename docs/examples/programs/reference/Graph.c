/* Each vertex has a linked list of the arcs that leave it. */
#include "Graph.h"

#include <assert.h>
#include <stdlib.h>

struct Graph {
    int vertex_count;
    Arc **arcs;
};

Graph *GraphNew(int vertex_count) {
    Graph *graph = malloc(sizeof *graph);
    assert(graph != NULL);
    graph->vertex_count = vertex_count;
    graph->arcs = calloc(vertex_count, sizeof(Arc *));
    return graph;
}

void GraphFree(Graph *graph) {
    for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
        while (graph->arcs[vertex] != NULL) {
            Arc *first = graph->arcs[vertex];
            graph->arcs[vertex] = first->next;
            free(first);
        }
    }
    free(graph->arcs);
    free(graph);
}

int GraphVertexCount(const Graph *graph) {
    return graph->vertex_count;
}

void GraphInsertEdge(Graph *graph, int from, int to, int cost) {
    Arc *arc = malloc(sizeof *arc);
    assert(arc != NULL);
    *arc = (Arc){to, cost, graph->arcs[from]};
    graph->arcs[from] = arc;
}

const Arc *GraphArcsFrom(const Graph *graph, int vertex) {
    return graph->arcs[vertex];
}
