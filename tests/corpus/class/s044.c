#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

// A small BitSet, 8 nodes per byte.
static bool setContains(const unsigned char *bits, Node n) {
    return (bits[n / 8] >> (n % 8)) & 1;
}

static void setAdd(unsigned char *bits, Node n) {
    bits[n / 8] |= 1 << (n % 8);
}

// Special case where we are already standing on the goal.
static Path singletonPath(Node only) {
    Path p;
    p.nodes = malloc(sizeof(Node));
    p.nodes[0] = only;
    p.length = 1;
    return p;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    if (start == goal) {
        return singletonPath(start);
    }

    int nodeTotal = graph_node_count(graph);
    unsigned char *known = calloc(nodeTotal / 8 + 1, 1);
    Node *parentMap = malloc(nodeTotal * sizeof(Node));
    Queue *waiting = queue_new();
    Path toReturn = NO_PATH;

    setAdd(known, start);
    queue_push(waiting, start);

    // We can quit as soon as the goal is in the set.
    while (!queue_is_empty(waiting) && !setContains(known, goal)) {
        Node head = queue_pop(waiting);
        int exits = graph_degree(graph, head);
        graph_visit(graph, head);
        for (int i = 0; i < exits; i++) {
            Node candidate = graph_edge(graph, head, i).to;
            if (!setContains(known, candidate)) {
                setAdd(known, candidate);
                parentMap[candidate] = head;
                queue_push(waiting, candidate);
            }
        }
    }

    // Only known nodes have a parent, so check before following them.
    if (setContains(known, goal)) {
        toReturn = path_from_parents(parentMap, start, goal);
    }
    queue_free(waiting);
    free(parentMap);
    free(known);
    return toReturn;
}
