/* Parent links lead from the goal back to the start, and a path runs the other way:
 *
 *     links:  goal -> 3 -> 0 -> start          path:  [start][0][3][goal]
 *
 * So walk the links twice: once to learn the length, once to fill the array from its end.
 */
#include "path.h"

#include <assert.h>
#include <stdlib.h>

Path path_from_parents(const Node *parent, Node start, Node goal) {
    int length = 1; /* The start itself. */
    for (Node node = goal; node != start; node = parent[node]) {
        if (parent[node] == NO_NODE) {
            return NO_PATH;
        }
        length++;
    }

    Node *nodes = malloc(length * sizeof(Node));
    assert(nodes != NULL);
    Node node = goal;
    for (int slot = length - 1; slot > 0; slot--) {
        nodes[slot] = node;
        node = parent[node];
    }
    nodes[0] = start;
    return (Path){nodes, length};
}
