#include "queue.h"
#include "search.h"
#include "stack.h"

#include <stdlib.h>

enum Colour { WHITE, GREY, BLACK };

struct Vertex
{
    enum Colour colour;
    Node pi;
};

/* Follows the algorithms textbook: white = new, grey = queued, black = done */
Path bfs(const Graph *G, Node s, Node t)
{
    int V = graph_node_count(G);
    struct Vertex *info = malloc(V * sizeof(struct Vertex));
    for (Node u = 0; u < V; u++)
    {
        info[u].colour = WHITE;
        info[u].pi = NO_NODE;
    }
    info[s].colour = GREY;

    Queue *Q = queue_new();
    queue_push(Q, s);
    while (!queue_is_empty(Q) && info[t].colour != BLACK)
    {
        Node u = queue_pop(Q);
        graph_visit(G, u);
        for (int j = 0; j < graph_degree(G, u); j++)
        {
            Node v = graph_edge(G, u, j).to;
            if (info[v].colour == WHITE)
            {
                info[v].colour = GREY;
                info[v].pi = u;
                queue_push(Q, v);
            }
        }
        info[u].colour = BLACK;
    }
    queue_free(Q);

    Path P = NO_PATH;
    if (info[t].colour == BLACK)
    {
        /* a stack turns the order round */
        Stack *S = stack_new();
        int k = 0;
        for (Node u = t; u != NO_NODE; u = info[u].pi, k++)
            stack_push(S, u);
        P.nodes = malloc(k * sizeof(Node));
        while (!stack_is_empty(S))
            P.nodes[P.length++] = stack_pop(S);
        stack_free(S);
    }
    free(info);
    return P;
}
