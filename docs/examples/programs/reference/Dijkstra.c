/* Settles the nearest vertex that is not settled yet, until none is left. */
#include "Dijkstra.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

/* Returns -1 if every vertex that was reached is settled. */
static int nearest(const int *distance, const bool *settled, int count) {
    int best = -1;
    for (int vertex = 0; vertex < count; vertex++) {
        bool is_waiting = !settled[vertex] && distance[vertex] != UNREACHABLE;
        if (is_waiting && (best == -1 || distance[vertex] < distance[best])) {
            best = vertex;
        }
    }
    return best;
}

int *dijkstra(const Graph *graph, int source) {
    int count = GraphVertexCount(graph);
    int *distance = malloc(count * sizeof(int));
    bool *settled = calloc(count, sizeof(bool));
    assert(distance != NULL && settled != NULL);
    for (int vertex = 0; vertex < count; vertex++) {
        distance[vertex] = UNREACHABLE;
    }
    distance[source] = 0;

    for (int vertex = source; vertex != -1; vertex = nearest(distance, settled, count)) {
        settled[vertex] = true;
        for (const Arc *arc = GraphArcsFrom(graph, vertex); arc != NULL; arc = arc->next) {
            int offered = distance[vertex] + arc->cost;
            if (distance[arc->to] == UNREACHABLE || offered < distance[arc->to]) {
                distance[arc->to] = offered;
            }
        }
    }

    free(settled);
    return distance;
}
