/* Reads a graph, and prints the distance from vertex 0 to each vertex. */
#include "Dijkstra.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int vertex_count = 0;
    if (scanf("%d", &vertex_count) != 1) {
        return 1;
    }

    Graph *graph = GraphNew(vertex_count);
    int from = 0;
    int to = 0;
    int cost = 0;
    while (scanf("%d %d %d", &from, &to, &cost) == 3) {
        GraphInsertEdge(graph, from, to, cost);
    }

    int *distance = dijkstra(graph, 0);
    for (int vertex = 0; vertex < vertex_count; vertex++) {
        printf("%d: %d\n", vertex, distance[vertex]);
    }

    free(distance);
    GraphFree(graph);
    return 0;
}
