/* Exercise 10: greedy best-first search.
 *
 * Greedy search visits the frontier node that looks closest to the goal: the one with the lowest
 * h, from graph_estimate. It ignores the cost so far, so it is often quick, and its path may be
 * long. It keeps the whole frontier, so a dead end only delays it.
 *
 *     set every parent to NO_NODE
 *     mark the start as found, and push it
 *     while the priority queue is not empty:
 *         pop a node, and call graph_visit on it
 *         if it is the goal, stop
 *         for each neighbour that is not yet found:
 *             mark it as found, note the node as its parent, and push it with its own h
 *     build the path from the parents, and free everything else
 *
 * include/search.h has the graph functions and the rules.
 * Check: pathgrade grade --only greedy
 */
#include "path.h"
#include "pqueue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path greedy(const Graph *graph, Node start, Node goal) {
    /* TODO */
    (void)graph;
    (void)start;
    (void)goal;
    return NO_PATH;
}
