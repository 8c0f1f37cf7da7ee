#include "path.h"
#include "search.h"

#include <stdlib.h>

typedef long long Packed;

/* two ints stored in one 64 bit number */
#define LOW(p) ((int)((p) & 0xffffffff))
#define HIGH(p) ((int)((p) >> 32))
#define PACK(hi, lo) ((Packed)(hi) << 32 | (lo))

Path bfs(const Graph *graph, Node start, Node goal) {
    int tail = 0;
    int head = 1;
    int numEdges = graph_edge_count(graph);
    int numNodes = graph_node_count(graph);

    int parent[numNodes];
    for (int v = numNodes; v--;) {
        parent[v] = -1;
    }

    Packed *pending = malloc((numEdges + 2) * sizeof(Packed));
    pending[++tail] = PACK(start, start);

    for (; head <= tail && parent[goal] < 0; head++) {
        int current = HIGH(pending[head]);
        if (parent[current] >= 0) {
            continue; /* handled earlier */
        }

        graph_visit(graph, current);
        int degree = graph_degree(graph, current);
        parent[current] = LOW(pending[head]);

        for (int e = 0; e < degree; e++) {
            pending[++tail] = PACK(graph_edge(graph, current, e).to, current);
        }
    }

    free(pending);
    return path_from_parents(parent, start, goal);
}
