#include "queue.h"
#include "reverse.h"
#include "search.h"
#include <limits.h>
#include <stdlib.h>

#define OMEGA INT_MAX /* plays the role of infinity */

/* Lemma. If 0 < delta(v) < omega, then v has an in-neighbour w with
   delta(w) = delta(v) - 1. Hence there is no need to store parents. */
static Node predecessor(const Graph *G, const int delta[], Node v) {
    int k = 0;
    while (delta[graph_in_edge(G, v, k).to] != delta[v] - 1)
        k = k + 1;
    return graph_in_edge(G, v, k).to;
}

static void metric(const Graph *G, int delta[], Node s, Node t) {
    for (Node v = 0; v < graph_node_count(G); v = v + 1)
        delta[v] = OMEGA;
    delta[s] = 0;

    Queue *Q = queue_new();
    queue_push(Q, s);
    while (delta[t] == OMEGA && !queue_is_empty(Q)) {
        Node u = queue_pop(Q);
        graph_visit(G, u);
        for (int k = 0; k < graph_degree(G, u); k = k + 1) {
            Node v = graph_edge(G, u, k).to;
            if (delta[u] + 1 < delta[v]) {
                delta[v] = delta[u] + 1;
                queue_push(Q, v);
            }
        }
    }
    queue_free(Q);
}

Path bfs(const Graph *graph, Node start, Node goal) {
    int *delta = malloc(graph_node_count(graph) * sizeof(int));
    metric(graph, delta, start, goal);

    int L = delta[goal];
    Path gamma = NO_PATH;
    if (L < OMEGA) {
        gamma = (Path){malloc((L + 1) * sizeof(Node)), L + 1};
        gamma.nodes[L] = goal;
        for (int i = L; i >= 1; i = i - 1)
            gamma.nodes[i - 1] = predecessor(graph, delta, gamma.nodes[i]);
    }
    free(delta);
    return gamma;
}
