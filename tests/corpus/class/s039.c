#include <stdlib.h>

#include "path.h"
#include "search.h"

/*
 * Each node is queued at most once, so a plain buffer with a read
 * pointer and a write pointer is enough. Practising pointers here.
 */
Path bfs(const Graph *graph, Node start, Node goal)
{
    Path res = NO_PATH;
    size_t n = (size_t)graph_node_count(graph);
    Node *buf = malloc(n * sizeof(*buf));
    Node *up = malloc(n * sizeof(*up));
    if (!buf || !up)
        goto cleanup;

    for (Node *p = up; p != up + n; p++)
        *p = NO_NODE;

    Node *rd = buf, *wr = buf;
    *wr++ = start;
    up[start] = start;

    for (; rd != wr; rd++) {
        graph_visit(graph, *rd);
        if (*rd == goal) {
            res = path_from_parents(up, start, goal);
            goto cleanup;
        }
        int left = graph_degree(graph, *rd);
        while (left--) {
            Node w = graph_edge(graph, *rd, left).to;
            if (up[w] == NO_NODE) {
                up[w] = *rd;
                *wr++ = w;
            }
        }
    }

cleanup:
    free(up);
    free(buf);
    return res;
}
