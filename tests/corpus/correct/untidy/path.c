/* Prepends each node with realloc and memmove, and prints when the chain breaks. */
#include "path.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Path path_from_parents(const Node *parent, Node start, Node goal) {
    Path p = NO_PATH;
    int cur = goal;
    while (cur != NO_NODE) {
        p.nodes = realloc(p.nodes, (p.length + 1) * sizeof(int));
        memmove(p.nodes + 1, p.nodes, p.length++ * sizeof(int));
        p.nodes[0] = cur;
        if (cur == start)
            return p;
        cur = parent[cur];
    }
    printf("no path from %d to %d!!\n", start, goal);
    free(p.nodes);
    return NO_PATH;
}
