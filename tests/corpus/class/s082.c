#include "path.h"
#include "queue.h"
#include "search.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#define DEBUG 0
#define WHITE 'w'
#define GRAY 'g'
#define BLACK 'b'

// colours like in the textbook, ch. 22
Path bfs(const Graph *G, Node s, Node goal) {
    assert(G != NULL);
    const int V = graph_node_count(G);
    char *color = malloc(V);
    Node *pi = malloc(V * sizeof *pi);
    assert(color);
    assert(pi);
    for (Node u = 0; u != V; ++u) {
        color[u] = u == s ? GRAY : WHITE;
        pi[u] = NO_NODE;
    }
    Queue *Q = queue_new();
    queue_push(Q, s);
    do {
        Node u = queue_pop(Q);
        assert(color[u] == GRAY);
        graph_visit(G, u);
        for (int i = 0; u != goal && i != graph_degree(G, u); ++i) {
            Node v = graph_edge(G, u, i).to;
            if (DEBUG) fprintf(stderr, "%d -> %d [%c]\n", u, v, color[v]);
            switch (color[v]) {
            case WHITE:
                color[v] = GRAY;
                pi[v] = u;
                queue_push(Q, v);
                break;
            default:
                break;
            }
        }
        color[u] = BLACK;
    } while (color[goal] != BLACK && !queue_is_empty(Q));
    Path P = color[goal] == BLACK ? path_from_parents(pi, s, goal) : NO_PATH;
    queue_free(Q);
    free(pi);
    free(color);
    return P;
}
