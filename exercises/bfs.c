/* Exercise 4: breadth-first search.
 *
 * BFS spreads like a ripple: the start, then all nodes one edge away, then all nodes two edges
 * away. So the first route to reach a node has the fewest edges. A queue keeps that order.
 *
 *     set every parent to NO_NODE
 *     mark the start as found, and push it
 *     while the queue is not empty:
 *         pop a node, and call graph_visit on it
 *         if it is the goal, stop
 *         for each neighbour that is not yet found:
 *             mark it as found, note the node as its parent, and push it
 *     build the path from the parents, and free everything else
 *
 * To walk through a node's neighbours:
 *
 *     for (int i = 0; i < graph_degree(graph, node); i++) {
 *         Node neighbour = graph_edge(graph, node, i).to;
 *     }
 *
 * include/search.h has the graph functions and the rules.
 * Check: pathgrade grade --only bfs
 */
#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    /* TODO */
    (void)graph;
    (void)start;
    (void)goal;
    return NO_PATH;
}
