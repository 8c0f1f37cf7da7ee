#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

/* how many nodes are on the way back from node to the root */
static int chain_length(const Node *back, Node node) {
    int steps = 1;
    while (back[node] != node) {
        node = back[node];
        steps += 1;
    }
    return steps;
}

/* write the chain into a new path, last slot first */
static Path make_route(const Node *back, Node node) {
    Path route;
    route.length = chain_length(back, node);
    route.nodes = malloc(route.length * sizeof(Node));
    for (int slot = route.length - 1; slot >= 0; slot -= 1) {
        route.nodes[slot] = node;
        node = back[node];
    }
    return route;
}

/* one ring of the ripple at a time, using two lists that swap */
Path bfs(const Graph *graph, Node start, Node goal) {
    int total = graph_node_count(graph);
    Node *back = malloc(total * sizeof(Node));
    Node *ring = malloc(total * sizeof(Node));
    Node *next_ring = malloc(total * sizeof(Node));
    for (int i = 0; i < total; i += 1)
        back[i] = NO_NODE;

    back[start] = start; /* the root points at itself */
    ring[0] = start;
    int ring_len = 1;
    bool arrived = false;

    while (ring_len > 0 && !arrived) {
        int next_len = 0;
        for (int r = 0; r < ring_len && !arrived; r += 1) {
            graph_visit(graph, ring[r]);
            arrived = ring[r] == goal;
            for (int e = 0; !arrived && e < graph_degree(graph, ring[r]); e += 1) {
                Node other = graph_edge(graph, ring[r], e).to;
                if (back[other] == NO_NODE) {
                    back[other] = ring[r];
                    next_ring[next_len] = other;
                    next_len += 1;
                }
            }
        }
        Node *temp = ring;
        ring = next_ring;
        next_ring = temp;
        ring_len = next_len;
    }

    Path answer = arrived ? make_route(back, goal) : NO_PATH;
    free(back);
    free(ring);
    free(next_ring);
    return answer;
}
