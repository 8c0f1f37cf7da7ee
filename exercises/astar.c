/* Exercise 11: A*.
 *
 * A* is Dijkstra's algorithm with a sense of direction. It visits the node with the lowest
 *
 *     f = g + h      g: the cost of the cheapest route found to the node so far
 *                    h: the estimated cost from the node to the goal, from graph_estimate
 *
 *     set every parent to NO_NODE
 *     set every g to INFINITY; set the start's to 0, and push the start
 *     while the priority queue is not empty:
 *         pop a node; if it is closed, skip it
 *         close it, and call graph_visit on it
 *         if it is the goal, stop
 *         for each edge that leaves it:
 *             if the neighbour is new, or g[node] + the edge's cost is less than its g:
 *                 update the neighbour's g and parent, open it, and push it with its f
 *     build the path from the parents, and free everything else
 *
 * h belongs in the priority only: never store it in g. Opening a closed node again is optional.
 * With it, A* is optimal whenever h never overestimates; without it, h must be consistent too
 * (along an edge, h never drops by more than the edge's cost).
 *
 * include/search.h has the graph functions and the rules.
 * Check: pathgrade grade --only astar
 */
#include "path.h"
#include "pqueue.h"
#include "search.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

Path astar(const Graph *graph, Node start, Node goal) {
    /* TODO */
    (void)graph;
    (void)start;
    (void)goal;
    return NO_PATH;
}
