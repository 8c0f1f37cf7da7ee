/* The edges that arrive at a node, for a search that also works backwards from the goal. */
#ifndef PATHGRADE_REVERSE_H
#define PATHGRADE_REVERSE_H

#include "search.h"

/* How many edges arrive at `node`. */
int graph_in_degree(const Graph *graph, Node node);

/* One edge that arrives at `node`, turned round: `to` is the node that it comes from, and `cost` is
 * what it costs to go from there to `node`. `index` runs from 0 to graph_in_degree() - 1. */
Edge graph_in_edge(const Graph *graph, Node node, int index);

#endif
