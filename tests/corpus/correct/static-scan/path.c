#include "path.h"

#include <stdlib.h>

#define MAX_NODES 10000

Path path_from_parents(const Node *parent, Node start, Node goal) {
    static Node backwards[MAX_NODES];
    int length = 0;
    for (Node node = goal; node != start; node = parent[node]) {
        if (node == NO_NODE) {
            return NO_PATH;
        }
        backwards[length++] = node;
    }
    backwards[length++] = start;
    Path path = {malloc(length * sizeof(Node)), length};
    for (int i = 0; i < length; i++) {
        path.nodes[i] = backwards[length - 1 - i];
    }
    return path;
}
