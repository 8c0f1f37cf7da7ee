/* A depth-first walk, by recursion: visit every node that can be reached from the start.
 *
 * Call graph_visit once for each of them, as you arrive at it. Go one call deeper for each step
 * deeper. There is no goal, and nothing to return.
 *
 * Check: pathgrade grade --only depth_walk
 */
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

void depth_walk(const Graph *graph, Node start) {
    /* TODO */
    (void)graph;
    (void)start;
}
