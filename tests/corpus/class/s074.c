/* Keep a permutation sigma of the vertices together with its inverse, split as
 *
 *      [0, a) visited   |   [a, b) frontier   |   [b, n) unknown.
 *
 * Discovering a vertex is then a single transposition.
 */
#include "search.h"

#include <stdlib.h>

static void transpose(int *sigma, int *inv, int i, int j)
{
    int x = sigma[i], y = sigma[j];
    sigma[i] = y;  inv[y] = i;
    sigma[j] = x;  inv[x] = j;
}

/* number of edges between the root and v */
static int height(const int *rho, int v)
{
    return rho[v] == v ? 0 : 1 + height(rho, rho[v]);
}

Path bfs(const Graph *graph, Node start, Node goal)
{
    int n = graph_node_count(graph);
    int sigma[n], inv[n], rho[n];
    for (int v = 0; v < n; ++v) sigma[v] = inv[v] = rho[v] = v;   /* identity */

    transpose(sigma, inv, 0, start);
    int a = 0, b = 1;

    for (; inv[goal] >= b; ++a) {
        if (a == b) return NO_PATH;   /* [0, a) is closed under adjacency */
        graph_visit(graph, sigma[a]);
        for (int k = 0; k < graph_degree(graph, sigma[a]); ++k) {
            int v = graph_edge(graph, sigma[a], k).to;
            if (inv[v] >= b) {
                rho[v] = sigma[a];
                transpose(sigma, inv, b++, inv[v]);
            }
        }
    }

    int h = height(rho, goal);
    Node *walk = malloc((h + 1) * sizeof(Node));
    for (int i = h, v = goal; i >= 0; --i, v = rho[v]) walk[i] = v;
    return (Path){walk, h};
}
