/* Exercise 5: depth-first search, with a stack and no recursion.
 *
 * DFS follows one route as far as it goes, and backs up only at a dead end. It finds a path if
 * there is one, though seldom the shortest. A stack keeps that order.
 *
 *     set every parent to NO_NODE
 *     push the start
 *     while the stack is not empty:
 *         pop a node; if it is already visited, skip it
 *         mark it as visited, and call graph_visit on it
 *         if it is the goal, stop
 *         for each neighbour that is not yet visited:
 *             note the node as its parent, and push it
 *     build the path from the parents, and free everything else
 *
 * Unlike BFS, mark a node when you pop it. A node may then be on the stack several times, and
 * that is needed: its newest entry is the one that keeps the search going deeper.
 *
 * include/search.h has the graph functions and the rules.
 * Check: pathgrade grade --only dfs
 */
#include "path.h"
#include "search.h"
#include "stack.h"

#include <stdbool.h>
#include <stdlib.h>

Path dfs(const Graph *graph, Node start, Node goal) {
    /* TODO */
    (void)graph;
    (void)start;
    (void)goal;
    return NO_PATH;
}
