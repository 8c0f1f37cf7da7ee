#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdlib.h>

/* A partial function V -> V, with NO_NODE standing for "undefined". */
typedef Node *PartialMap;

static PartialMap nowhere_defined(int cardinality) {
    PartialMap phi = malloc(sizeof(Node[cardinality]));
    while (cardinality-- > 0) phi[cardinality] = NO_NODE;
    return phi;
}

static bool in_domain(PartialMap phi, Node x) { return phi[x] != NO_NODE; }

/* Extend phi by y |-> x unless it is already defined at y. */
static void extend(PartialMap phi, Queue *boundary, Node y, Node x) {
    if (in_domain(phi, y)) return;
    phi[y] = x;
    queue_push(boundary, y);
}

/* Least fixed point, cut short at the goal. Recursion depth is at most |V|. */
static PartialMap closure(const Graph *X, PartialMap phi, Queue *boundary, Node goal) {
    if (in_domain(phi, goal) || queue_is_empty(boundary)) return phi;

    const Node x = queue_pop(boundary);
    graph_visit(X, x);
    for (int i = 1; i <= graph_degree(X, x); i++)
        extend(phi, boundary, graph_edge(X, x, i - 1).to, x);

    return closure(X, phi, boundary, goal);
}

Path bfs(const Graph *graph, Node start, Node goal) {
    Queue *boundary = queue_new();
    PartialMap phi = nowhere_defined(graph_node_count(graph));
    extend(phi, boundary, start, start); /* base case */

    const Path witness = path_from_parents(closure(graph, phi, boundary, goal), start, goal);

    free(phi);
    queue_free(boundary);
    return witness;
}
