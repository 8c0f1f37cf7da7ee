/* Colouring as in the algorithms textbook:
 *   WHITE undiscovered, GRAY in the queue, BLACK finished.
 * Runs in O(V + E). */
#include "queue.h"
#include "search.h"
#include <stdlib.h>

enum colour { WHITE, GRAY, BLACK };

typedef struct vertex {
    enum colour colour;
    int d;
    Node pi;
} Vertex;

static void write_path(const Vertex *V, Node v, Node *dest) {
    if (V[v].pi != NO_NODE)
        write_path(V, V[v].pi, dest);
    dest[V[v].d] = v;
}

Path bfs(const Graph *G, Node s, Node t) {
    int n = graph_node_count(G);
    Vertex *V = malloc(n * sizeof(Vertex));
    for (Node u = 0; u < n; u++)
        V[u] = (Vertex){WHITE, 0, NO_NODE};
    V[s].colour = GRAY;

    Queue *Q = queue_new();
    queue_push(Q, s);
    /* Invariant: Q holds exactly the gray vertices. */
    while (V[t].colour != BLACK && !queue_is_empty(Q)) {
        Node u = queue_pop(Q);
        graph_visit(G, u);
        for (int i = 0; i < graph_degree(G, u); i++) {
            Node v = graph_edge(G, u, i).to;
            if (V[v].colour == WHITE) {
                V[v].colour = GRAY;
                V[v].d = V[u].d + 1;
                V[v].pi = u;
                queue_push(Q, v);
            }
        }
        V[u].colour = BLACK;
    }
    queue_free(Q);

    Path P = NO_PATH;
    if (V[t].colour == BLACK) {
        P.length = V[t].d + 1;
        P.nodes = malloc(P.length * sizeof(Node));
        write_path(V, t, P.nodes);
    }
    free(V);
    return P;
}
