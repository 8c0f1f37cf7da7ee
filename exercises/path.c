/* Exercise 3: from parent links to a path.
 *
 * A search notes, for each node it reaches, the node it came from: its parent.
 *
 *     node:     0   1   2   3          start 2, goal 1:
 *     parent:   2   3   ?   0          1 came from 3, 3 from 0, 0 from 2
 *                                      so the path is {2, 0, 3, 1}, of length 4
 *
 * The links lead backwards, and the path must run forwards. One way:
 *   1. Walk from the goal to the start, counting nodes. If you meet NO_NODE, return NO_PATH.
 *   2. Allocate that many nodes with malloc.
 *   3. Walk again, filling the array from its last slot to its first.
 *
 * include/path.h has the details. Check: pathgrade grade --only path
 */
#include "path.h"

#include <stdlib.h>

Path path_from_parents(const Node *parent, Node start, Node goal) {
    /* TODO */
    (void)parent;
    (void)start;
    (void)goal;
    return NO_PATH;
}
