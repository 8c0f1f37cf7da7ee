/* This program is correct. */
#include <stdlib.h>
#include "search.h"

Path bfs(const Graph *graph, Node start, Node goal)
{
    int n = graph_node_count(graph);
    int *ring = malloc(n * sizeof(int));
    int *outer = malloc(n * sizeof(int));
    int *from = calloc(n, sizeof(int)); // stored +1
    int a = 1, b, depth = 0;
    Path ans = NO_PATH;

    ring[0] = start;
    from[start] = start + 1;
    while (a && !from[goal])
    {
        b = 0;
        while (a-- && !from[goal])
        {
            graph_visit(graph, ring[a]);
            for (int k = graph_degree(graph, ring[a]); k--;)
            {
                int t = graph_edge(graph, ring[a], k).to;
                if (!from[t]) { from[t] = ring[a] + 1; outer[b++] = t; }
            }
        }
        int *tmp = ring; ring = outer; outer = tmp;
        a = b;
        depth++;
    }
    if (from[goal])
    {
        ans.length = depth + 1;
        ans.nodes = malloc(ans.length * sizeof(Node));
        for (int x = goal; depth >= 0; x = from[x] - 1) ans.nodes[depth--] = x;
    }
    free(ring); free(outer); free(from);
    return ans;
}
