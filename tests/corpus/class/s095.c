// bfs attempt 3
// no queue, just scan for everything at the current depth
#include <stdlib.h>
#include <limits.h>
#include "path.h"

Path bfs(const Graph *graph, Node start, Node goal) {
    int nodes = graph_node_count(graph);
    int *depth = malloc(nodes * sizeof(int));
    int *via = malloc(nodes * sizeof(int));
    for (int v = 0; v < nodes; v++) depth[v] = INT_MAX, via[v] = NO_NODE;
    depth[start] = 0;

    int changed = 1;
    int stop = 0;
    for (int level = 0; changed && !stop; level++) {
        changed = 0;
        for (int v = 0; v < nodes; v++) {
            if (stop) continue;
            if (depth[v] != level) continue;
            graph_visit(graph, v);
            if (v == goal) stop = 1;
            for (int k = 0; k < graph_degree(graph, v); k++) {
                int w = graph_edge(graph, v, k).to;
                if (depth[w] > level + 1) {
                    depth[w] = level + 1;
                    via[w] = v;
                    changed = 1;
                }
            }
        }
        // printf("level %d changed %d\n", level, changed);
    }
    free(depth);

    Path p = path_from_parents(via, start, goal);
    free(via);
    if (p.length == 0) return NO_PATH;
    return p;
}
