#include "path.h"
#include "search.h"
#include <stdlib.h>
#include <string.h>

/* ripple idea: do one whole ring, then the next ring */
Path bfs(const Graph *graph, Node start, Node goal)
{
    size_t bytes = sizeof(Node) * graph_node_count(graph);
    Node *ring = malloc(bytes);
    Node *nextring = malloc(bytes);
    Node *par = malloc(bytes);
    int ringsize = 1, nextsize;
    int a, b;
    Path result;

    memset(par, -1, bytes);
    ring[0] = start;

    while (ringsize != 0)
    {
        nextsize = 0;
        for (a = 0; a < ringsize; a++)
        {
            graph_visit(graph, ring[a]);
            if (ring[a] == goal)
                goto finished;   /* break only gets out of one loop */
            for (b = 0; b < graph_degree(graph, ring[a]); b++)
            {
                Node x = graph_edge(graph, ring[a], b).to;
                if (x != start && par[x] < 0)
                {
                    par[x] = ring[a];
                    nextring[nextsize] = x;
                    nextsize = nextsize + 1;
                }
            }
        }
        memcpy(ring, nextring, nextsize * sizeof(Node));
        ringsize = nextsize;
    }

finished:
    result = path_from_parents(par, start, goal);
    free(ring);
    free(nextring);
    free(par);
    return result;
}
