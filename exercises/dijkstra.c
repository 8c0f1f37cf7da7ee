/* Exercise 8: Dijkstra's algorithm.
 *
 * When edges have costs, the fewest edges may not be the cheapest path. Keep g[n], the cost of
 * the cheapest route found to n so far, and always visit the node with the lowest g. No later
 * route can beat it, because no cost is negative.
 *
 *     set every parent to NO_NODE
 *     set every g to INFINITY; set the start's to 0, and push the start
 *     while the priority queue is not empty:
 *         pop a node; if it is already visited, skip it
 *         mark it as visited, and call graph_visit on it
 *         if it is the goal, stop
 *         for each edge that leaves it:
 *             if g[node] + the edge's cost is less than the neighbour's g:
 *                 update the neighbour's g and parent, and push it with that g
 *     build the path from the parents, and free everything else
 *
 * Keep costs in doubles. Do not stop when you first see the goal: a cheaper route to it may
 * still be waiting on the frontier.
 *
 * include/search.h has the graph functions and the rules.
 * Check: pathgrade grade --only dijkstra
 */
#include "path.h"
#include "pqueue.h"
#include "search.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

Path dijkstra(const Graph *graph, Node start, Node goal) {
    /* TODO */
    (void)graph;
    (void)start;
    (void)goal;
    return NO_PATH;
}
