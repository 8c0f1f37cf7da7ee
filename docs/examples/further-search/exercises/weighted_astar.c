/* Weighted A*: always visit the node with the lowest g + 2 * h.
 *
 * Trusting the estimate twice as much makes the search quicker, and its path may cost up to twice
 * the least, where the estimates are consistent. The rest is A*: stop when the goal is taken off
 * the frontier. You may visit a node again after finding a cheaper route to it, or never do so.
 *
 * include/search.h has the graph functions and the rules.
 * Check: pathgrade grade --only weighted_astar
 */
#include "path.h"
#include "pqueue.h"
#include "search.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

Path weighted_astar(const Graph *graph, Node start, Node goal) {
    /* TODO */
    (void)graph;
    (void)start;
    (void)goal;
    return NO_PATH;
}
