// Correct: the caller visits a child just before recursing; the path is built on the way out; 1 KB log buffer per frame.
#include "path.h"
#include "pqueue.h"
#include "stack.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static Path explore(const Graph *G, Node u, Node t, bool *seen, int d) {
    char line[1024]; snprintf(line, sizeof line, "at %d, depth %d", u, d); puts(line);
    Path p = NO_PATH;
    if (u == t) p = (Path){malloc((d + 1) * sizeof u), d + 1};
    for (int i = 0; !p.nodes && i < graph_degree(G, u); i++) { Node v = graph_edge(G, u, i).to;
        if (!seen[v]) { seen[v] = true; graph_visit(G, v); p = explore(G, v, t, seen, d + 1); } }
    if (p.nodes) p.nodes[d] = u;
    return p;
}
Path dfs_recursive(const Graph *G, Node s, Node t) { bool *seen = calloc(graph_node_count(G), 1); seen[s] = true; graph_visit(G, s); Path p = explore(G, s, t, seen, 0); free(seen); return p; }
