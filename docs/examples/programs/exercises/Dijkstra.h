#ifndef DIJKSTRA_H
#define DIJKSTRA_H

#include "Graph.h"

enum { UNREACHABLE = -1 };

/* Returns the least cost from the source to each vertex, in an array from malloc. */
int *dijkstra(const Graph *graph, int source);

#endif
