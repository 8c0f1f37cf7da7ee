/* IDA*: depth-first searches that turn back where g + h is over a bound, which rises each round.
 *
 * Return a cheapest path. Keep only the path that you are on, and never step onto that path again.
 * Memory is scored: on the scenario wide-field-with-estimates, which has 10,000 nodes, you may hold
 * 20,000 bytes from malloc at most, the returned path included. So a bool for each node is
 * affordable, and a Node is not. Use no static arrays. The
 * other cases have 8 nodes or fewer.
 *
 * Call graph_visit for each node that you expand. The order is drawn, and not judged.
 *
 * Check: pathgrade grade --only ida_star
 */
#include "search.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

Path ida_star(const Graph *graph, Node start, Node goal) {
    /* TODO */
    (void)graph;
    (void)start;
    (void)goal;
    return NO_PATH;
}
