/* Turning the parent links that a search leaves behind into a path.
 *
 * Judged by tests/path_test.c, and for leaks and invalid memory accesses.
 */
#ifndef PATHGRADE_PATH_H
#define PATHGRADE_PATH_H

#include "search.h"

/* parent[n] is the node from which the search reached n, or NO_NODE if it never did.
 *
 * Follows the links back from `goal` until `start`, and returns those nodes from start to goal.
 * Returns NO_PATH if it meets NO_NODE first. parent[start] is not read: it may hold anything.
 * The path's nodes come from malloc, and the caller frees them. */
Path path_from_parents(const Node *parent, Node start, Node goal);

#endif
