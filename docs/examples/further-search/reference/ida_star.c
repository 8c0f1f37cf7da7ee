/* Each round is a depth-first search that turns back where f = g + h is over the bound. The next
 * bound is the lowest f that was turned back, so the first round to reach the goal does so by a
 * cheapest path. Only the path in hand is stored.
 */
#include "search.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    const Graph *graph;
    Node goal;
    bool *on_path;
    double bound;
    double next_bound;
} Round;

/* Returns the whole path if it finds the goal. `depth` is this node's place in that path. */
static Path dive(Round *round, Node node, double g, int depth) {
    double f = g + graph_estimate(round->graph, node);
    if (f > round->bound) {
        round->next_bound = fmin(round->next_bound, f);
        return NO_PATH;
    }
    graph_visit(round->graph, node);

    Path path = NO_PATH;
    if (node == round->goal) {
        path.length = depth + 1;
        path.nodes = malloc(path.length * sizeof(Node));
        assert(path.nodes != NULL);
    }

    round->on_path[node] = true;
    for (int i = 0; path.nodes == NULL && i < graph_degree(round->graph, node); i++) {
        Edge edge = graph_edge(round->graph, node, i);
        if (!round->on_path[edge.to]) {
            path = dive(round, edge.to, g + edge.cost, depth + 1);
        }
    }
    round->on_path[node] = false;

    if (path.nodes != NULL) {
        path.nodes[depth] = node; /* Each call fills in its own node, on the way back. */
    }
    return path;
}

Path ida_star(const Graph *graph, Node start, Node goal) {
    Round round = {.graph = graph, .goal = goal, .bound = graph_estimate(graph, start)};
    round.on_path = calloc(graph_node_count(graph), sizeof(bool));
    assert(round.on_path != NULL);

    Path path = NO_PATH;
    while (path.nodes == NULL && round.bound < INFINITY) {
        round.next_bound = INFINITY;
        path = dive(&round, start, 0, 0);
        round.bound = round.next_bound;
    }

    free(round.on_path);
    return path;
}
