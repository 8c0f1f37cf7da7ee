/* Wrong: keeps no frontier and only steps to the best neighbour, so it gives up at a dead end; never calls graph_visit. */
#include "search.h"
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

static Node closest(const Graph *map, Node me, bool stepped[]) {
    Node winner = NO_NODE;
    double record = INFINITY;
    for (int dir = 0; dir < graph_degree(map, me); dir++) {
        Node option = graph_edge(map, me, dir).to;
        if (stepped[option]) continue;
        if (graph_estimate(map, option) <= record) {
            record = graph_estimate(map, option);
            winner = option;
        }
    }
    return winner;
}

Path greedy(const Graph *map, Node start, Node goal) {
    bool *stepped = calloc(graph_node_count(map), sizeof(bool));
    Path trail = {malloc(graph_node_count(map) * sizeof(Node)), 0};
    for (Node me = start; me != NO_NODE; me = closest(map, me, stepped)) {
        stepped[me] = true;
        trail.nodes[trail.length++] = me;
        if (me == goal) {
            free(stepped);
            return trail;
        }
    }
    free(stepped);
    free(trail.nodes);
    return NO_PATH;
}
