#include "generate.h"

int main(void) {
    const RandomGraph *graph = random_graph(9, chance(30) ? GRAPH_AWKWARD : GRAPH_CONNECTED);

    printf("%d\n", graph->node_count);
    for (int i = 0; i < graph->edge_count; i++) {
        printf("%d %d %d\n", graph->edges[i].from, graph->edges[i].to, graph->edges[i].cost);
    }
    return 0;
}
