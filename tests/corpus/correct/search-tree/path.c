/* Recurses to the start, allocates there, and appends as the calls return. */
#include "path.h"
#include <stdlib.h>

static Path climb(const Node *parent, Node start, Node node, int length) {
    if (node == NO_NODE)
        return NO_PATH;
    Path path = node == start ? (Path){malloc(length * sizeof(Node)), 0}
                              : climb(parent, start, parent[node], length + 1);
    if (path.nodes)
        path.nodes[path.length++] = node;
    return path;
}

Path path_from_parents(const Node *parent, Node start, Node goal) {
    return climb(parent, start, goal, 1);
}
