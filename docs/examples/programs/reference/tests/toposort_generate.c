#include "generate.h"

int main(void) {
    const RandomGraph *graph = random_graph(20, GRAPH_ACYCLIC);

    printf("%d %d\n", graph->node_count, graph->edge_count);
    for (int i = 0; i < graph->edge_count; i++) {
        printf("%d %d\n", graph->edges[i].from, graph->edges[i].to);
    }
    return 0;
}
