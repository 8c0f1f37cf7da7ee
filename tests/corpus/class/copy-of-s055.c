// Exercise 4: shortest route using a circular queue
#include "path.h"
#include "search.h"
#include <stdlib.h>

struct circle {
    unsigned int tail, head; // these only ever count up
    unsigned int wrap;
    Node *data;
};

// take the oldest element
static inline Node dequeue(struct circle *c) { return c->data[c->head++ & c->wrap]; }

// add an element at the end
static inline void enqueue(struct circle *c, Node item) { c->data[c->tail++ & c->wrap] = item; }

static int setup(struct circle *c, unsigned int needed) {
    unsigned int room = 1;
    c->head = c->tail = 0;
    while (room < needed) { room <<= 1; }
    c->data = malloc(room * sizeof(*c->data));
    c->wrap = room - 1;
    return c->data ? 0 : -1;
}

Path bfs(const Graph *g, Node source, Node target) {
    int k;
    Node neighbour, here, *parents;
    struct circle line;
    Path solution = NO_PATH;
    int total = graph_node_count(g);

    parents = malloc(total * sizeof(*parents));
    if (!parents) { goto finish; }
    if (setup(&line, total)) { goto cleanup; }

    // at first only the source is known
    enqueue(&line, source);
    for (k = 0; k < total; k++) { parents[k] = NO_NODE; }
    parents[source] = source;

    // keep going until we reach the target or run out of nodes
    do {
        here = dequeue(&line);
        graph_visit(g, here);
        for (k = graph_degree(g, here); k--;) {
            neighbour = graph_edge(g, here, k).to;
            if (parents[neighbour] != NO_NODE) { continue; }
            enqueue(&line, neighbour);
            parents[neighbour] = here;
        }
    } while (here != target &&
             line.head != line.tail);

    free(line.data);
    solution = path_from_parents(parents, source, target);

cleanup:
    free(parents);
finish:
    return solution;
}
