/* Collects backwards into a growing array, then reverses it. The array is left oversized. */
#include "path.h"
#include <stdlib.h>

Path path_from_parents(const Node *parent, Node start, Node goal) {
    Path path = NO_PATH;
    int room = 0;
    for (Node v = goal;; v = parent[v]) {
        if (v == NO_NODE)
            goto broken;
        if (path.length == room)
            path.nodes = realloc(path.nodes, (room = 2 * room + 4) * sizeof(Node));
        path.nodes[path.length++] = v;
        if (v == start)
            break;
    }
    for (Node *a = path.nodes, *b = a + path.length - 1; a < b; a++, b--) {
        Node kept = *a;
        *a = *b;
        *b = kept;
    }
    return path;
broken:
    free(path.nodes);
    return NO_PATH;
}
