#include <stdlib.h>
#include <string.h>
#include "search.h"

// like the python version: queue holds whole paths so no parents needed
static Path extended(Path old, Node extra) {
    Path longer = {.nodes = malloc((old.length + 1) * sizeof(Node)), .length = old.length + 1};
    if (old.length != 0)
        memcpy(longer.nodes, old.nodes, old.length * sizeof(Node));
    longer.nodes[old.length] = extra;
    return longer;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    Path *paths = malloc(graph_node_count(graph) * sizeof(Path));
    char *explored = calloc(graph_node_count(graph), sizeof(char));
    int num_paths = 1;
    Path winner = NO_PATH;

    paths[0] = extended(NO_PATH, start);
    explored[start] = 'y';

    while (num_paths) {
        // paths.pop(0)
        Path oldest = paths[0];
        num_paths--;
        for (int m = 0; m < num_paths; m++)
            paths[m] = paths[m + 1];

        Node tip = oldest.nodes[oldest.length - 1];
        graph_visit(graph, tip);
        if (tip == goal) {
            winner = oldest;
            break;
        }
        for (int m = 0; m < graph_degree(graph, tip); m++) {
            Node option = graph_edge(graph, tip, m).to;
            if (explored[option] != 'y') {
                explored[option] = 'y';
                paths[num_paths++] = extended(oldest, option);
            }
        }
        free(oldest.nodes);
    }

    // leftovers, valgrind complained
    while (num_paths--)
        free(paths[num_paths].nodes);
    free(paths);
    free(explored);
    return winner;
}
