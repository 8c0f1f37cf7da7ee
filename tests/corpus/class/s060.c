/*
 * Module : BFS
 * RAM    : 2 x 16 bit x BFS_MAX_NODES, static. Heap used for the result only.
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include "search.h"

#define BFS_MAX_NODES   10000u
#define BFS_EMPTY       0xFFFFu

static uint16_t s_fifo[BFS_MAX_NODES];
static uint16_t s_back[BFS_MAX_NODES];

static Path bfs_unwind(uint16_t first, uint16_t last)
{
    Path     out;
    uint16_t n = 0u;

    /* FIFO is idle by now, reuse it as scratch */
    s_fifo[n++] = last;
    while (last != first) {
        last = s_back[last];
        s_fifo[n++] = last;
    }

    out.nodes = malloc(n * sizeof(Node));
    if (out.nodes == NULL) {
        return NO_PATH;
    }
    for (out.length = 0; n > 0u; out.length++) {
        out.nodes[out.length] = s_fifo[--n];
    }
    return out;
}

Path bfs(const Graph *graph, Node start, Node goal)
{
    uint16_t *p_in  = s_fifo;
    uint16_t *p_out = s_fifo;
    int       port;

    if ((unsigned)graph_node_count(graph) > BFS_MAX_NODES) {
        return NO_PATH;     /* does not fit */
    }

    memset(s_back, 0xFF, sizeof s_back);
    s_back[start] = (uint16_t)start;
    *p_in++ = (uint16_t)start;

    for (; p_out != p_in; p_out++) {
        graph_visit(graph, *p_out);
        if (*p_out == goal) {
            return bfs_unwind((uint16_t)start, *p_out);
        }
        for (port = 0; port < graph_degree(graph, *p_out); port++) {
            uint16_t id = (uint16_t)graph_edge(graph, *p_out, port).to;
            if (s_back[id] == BFS_EMPTY) {
                s_back[id] = *p_out;
                *p_in++ = id;
            }
        }
    }
    return NO_PATH;
}
