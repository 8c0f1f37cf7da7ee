/*--------------------------------------------------------------------------*/
/* BFS.C    C89 style. One packed control word per node:                    */
/*            bit 31     node has been queued                               */
/*            bit 30..0  number of the upstream node                        */
/*--------------------------------------------------------------------------*/
#include <stdlib.h>
#include "queue.h"
#include "search.h"

#define CW_QUEUED   0x80000000UL
#define CW_ADDR     0x7FFFFFFFUL

typedef unsigned long U32;

static int Hop_Count(const U32 *cw, Node org, Node n)
{
    int hops;
    for (hops = 0; n != org; hops++)
        n = (Node)(cw[n] & CW_ADDR);
    return hops;
}

Path bfs(const Graph *graph, Node start, Node goal)
{
    U32   *cw;
    Queue *rxq;
    Path   pkt = {NULL, 0};
    Node   n, m;
    int    ix;

    if (graph == NULL || start < 0 || goal < 0)
        return pkt;
    if ((cw = calloc(graph_node_count(graph), sizeof(U32))) == NULL)
        return pkt;

    /*---- phase 1: propagate ----*/
    rxq = queue_new();
    cw[start] = CW_QUEUED;
    queue_push(rxq, start);
    while (!queue_is_empty(rxq) && (n = queue_pop(rxq)) != goal) {
        graph_visit(graph, n);
        ix = 0;
        while (ix < graph_degree(graph, n)) {
            m = graph_edge(graph, n, ix++).to;
            if (!(cw[m] & CW_QUEUED)) {
                cw[m] = CW_QUEUED | (U32)n;
                queue_push(rxq, m);
            }
        }
    }
    queue_free(rxq);

    /*---- phase 2: read back ----*/
    if (cw[goal] & CW_QUEUED) {
        ix = Hop_Count(cw, start, goal) + 1;
        if ((pkt.nodes = malloc(ix * sizeof(Node))) != NULL) {
            pkt.length = ix;
            for (n = goal; ix != 0; n = (Node)(cw[n] & CW_ADDR))
                pkt.nodes[--ix] = n;
        }
    }
    free(cw);
    return pkt;
}
