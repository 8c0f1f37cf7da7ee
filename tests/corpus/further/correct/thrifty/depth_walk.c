/* Calls itself, last edge first, and clears its marks in the outermost call. */
#include "search.h"

#include <string.h>

static char seen[10000];
static int depth;

void depth_walk(const Graph *g, Node u) {
    if (depth == 0) memset(seen, 0, sizeof seen);
    if (seen[u]) return;
    seen[u] = 1;
    graph_visit(g, u);
    depth++;
    for (int i = graph_degree(g, u); i--;) depth_walk(g, graph_edge(g, u, i).to);
    depth--;
}
