/* dfs_recursive calls itself, with no helper. A static depth tells the outermost call to clear
 * the static arrays. The goal is never visited. */
#include "search.h"
#include <stdlib.h>
#include <string.h>

#define MAX_NODES 10000

Path dfs_recursive(const Graph *graph, Node start, Node goal) {
    static char seen[MAX_NODES];
    static Node trail[MAX_NODES];
    static int depth;

    if (depth == 0)
        memset(seen, 0, sizeof seen);
    trail[depth] = start;
    if (start == goal) {
        size_t bytes = (depth + 1) * sizeof(Node);
        return (Path){memcpy(malloc(bytes), trail, bytes), depth + 1};
    }
    seen[start] = 1;
    graph_visit(graph, start);

    Path path = NO_PATH;
    depth++;
    for (int i = 0; i < graph_degree(graph, start) && !path.nodes; i++) {
        Node v = graph_edge(graph, start, i).to;
        if (!seen[v])
            path = dfs_recursive(graph, v, goal);
    }
    depth--;
    return path;
}
