/* Exercise 6: depth-first search, by recursion.
 *
 * The same search as dfs.c, but the C call stack remembers the way back. Write a static helper
 * that calls itself, and says whether it reached the goal:
 *
 *     explore(node):
 *         mark the node as visited, and call graph_visit on it
 *         if it is the goal, answer yes
 *         for each neighbour that is not yet visited:
 *             note the node as its parent
 *             if explore(neighbour) answers yes, answer yes
 *         answer no
 *
 * dfs_recursive itself allocates the arrays, sets every parent to NO_NODE, calls explore(start),
 * builds the path and frees the arrays. A node stays marked when its call returns: it would be a
 * dead end again.
 *
 * include/search.h has the graph functions and the rules.
 * Check: pathgrade grade --only dfs_recursive
 */
#include "path.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path dfs_recursive(const Graph *graph, Node start, Node goal) {
    /* TODO */
    (void)graph;
    (void)start;
    (void)goal;
    return NO_PATH;
}
