/* Bidirectional Dijkstra: search forwards from the start and backwards from the goal, in turn.
 *
 * Return a cheapest path. Two small circles hold fewer nodes than one large one, and that is
 * scored: on the scenario wide-field, you may read the edges of 900 nodes at most. Dijkstra's
 * algorithm reads more than 1,100. include/reverse.h gives the edges that arrive at a node.
 *
 * Call graph_visit for each node that you expand. The order is drawn, and not judged, so you
 * may take turns as you like, and visit a node from both sides.
 *
 * Check: pathgrade grade --only bidirectional
 */
#include "path.h"
#include "pqueue.h"
#include "reverse.h"
#include "search.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

Path bidirectional(const Graph *graph, Node start, Node goal) {
    /* TODO */
    (void)graph;
    (void)start;
    (void)goal;
    return NO_PATH;
}
