/* Flood fill: visit every node that can be reached from the start, nearest first.
 *
 * Call graph_visit once for each of them, in breadth-first order, and for no other node. There is
 * no goal, and nothing to return. You may use queue.h.
 *
 * Check: pathgrade grade --only flood
 */
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

void flood(const Graph *graph, Node start) {
    /* TODO */
    (void)graph;
    (void)start;
}
