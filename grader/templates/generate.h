/* For a program that prints one input. Draw every choice from here, and never from rand().
 *
 * pathgrade makes a failing input smaller by running the generator again with fewer and lower
 * choices. So let the lowest choice be the simplest, and every choice give a valid input. */
#ifndef PATHGRADE_GENERATE_H
#define PATHGRADE_GENERATE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* A number from low to high, both included. */
static inline int choose(int low, int high) {
    static bool has_begun;
    static unsigned long long state;

    /* Standard input has a seed, and then any choices to repeat. Those made are noted. */
    if (!has_begun) {
        has_begun = true;
        state = scanf("%llu", &state) == 1 ? state : 0;
    }
    if (high < low) {
        abort();
    }

    unsigned long long span = (unsigned long long)((long long)high - low) + 1;
    int repeated = 0;
    unsigned long long choice = scanf("%d", &repeated) == 1 ? (unsigned)repeated : 0;
    if (state != 0) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        choice = (state >> 32U) % span;
    }

    choice = choice < span ? choice : span - 1;
    (void)fprintf(stderr, "@%d ", (int)choice);
    return (int)(low + (long long)choice);
}

/* True in so many of 100 draws. */
static inline bool chance(int percent) {
    return choose(0, 99) >= 100 - percent;
}

typedef struct {
    int from;
    int to;
    int cost;
} RandomEdge;

enum { RANDOM_MOST_NODES = 2000, RANDOM_MOST_SIDE = 200 };

typedef struct {
    int node_count;
    int edge_count;
    RandomEdge edges[4 * RANDOM_MOST_NODES];
} RandomGraph;

/* Join these with |. With none, a graph is directed, has costs from 1 to 9, and has no edge twice.
 */
enum {
    GRAPH_UNDIRECTED = 1, /* No edge is there both ways round either. */
    GRAPH_ACYCLIC = 2,
    GRAPH_CONNECTED = 4, /* Some node leads to all, and it is node 0 unless the graph is acyclic. */
    GRAPH_AWKWARD = 8,   /* costs of 0, parallel edges and self-loops */
    GRAPH_NEGATIVE = 16  /* negative costs, and no negative cycle if it is directed */
};

static inline bool random_edge_is_new(const RandomGraph *graph, RandomEdge edge, int traits) {
    for (int i = 0; i < graph->edge_count; i++) {
        RandomEdge old = graph->edges[i];
        bool is_reversed = old.from == edge.to && old.to == edge.from;
        if ((old.from == edge.from && old.to == edge.to) ||
            ((traits & GRAPH_UNDIRECTED) && is_reversed)) {
            return false;
        }
    }
    return edge.from != edge.to;
}

/* Nodes are numbered afresh, so that no order of the graph shows in their numbers. */
static inline void random_renumber(RandomGraph *graph) {
    static int number[RANDOM_MOST_NODES];

    for (int node = 0; node < graph->node_count; node++) {
        int other = node - choose(0, node);
        number[node] = number[other];
        number[other] = node;
    }
    for (int i = 0; i < graph->edge_count; i++) {
        graph->edges[i].from = number[graph->edges[i].from];
        graph->edges[i].to = number[graph->edges[i].to];
    }
}

/* A graph of up to so many nodes, which lasts until the next call. */
static inline const RandomGraph *random_graph(int most_nodes, int traits) {
    static RandomGraph graph;
    static int height[RANDOM_MOST_NODES];
    int least_cost = (traits & GRAPH_AWKWARD) ? 0 : 1;

    graph.node_count = choose(1, most_nodes < RANDOM_MOST_NODES ? most_nodes : RANDOM_MOST_NODES);
    graph.edge_count = 0;
    int tries = choose(0, 3 * graph.node_count);

    for (int node = 1; (traits & GRAPH_CONNECTED) && node < graph.node_count; node++) {
        int from = choose(0, node - 1);
        graph.edges[graph.edge_count++] = (RandomEdge){from, node, choose(least_cost, 9)};
    }

    for (; tries > 0; tries--) {
        RandomEdge edge;
        edge.from = choose(0, graph.node_count - 1);
        edge.to = choose(0, graph.node_count - 1);
        edge.cost = choose(least_cost, 9);
        if ((traits & GRAPH_ACYCLIC) && edge.from > edge.to) {
            edge = (RandomEdge){edge.to, edge.from, edge.cost};
        }

        bool may_repeat =
            (traits & GRAPH_AWKWARD) && !((traits & GRAPH_ACYCLIC) && edge.from == edge.to);
        if (may_repeat || random_edge_is_new(&graph, edge, traits)) {
            graph.edges[graph.edge_count++] = edge;
        }
    }

    /* A cost that changes by the difference of its ends' heights adds nothing to any cycle. */
    for (int node = 0; node < graph.node_count; node++) {
        height[node] = (traits & GRAPH_NEGATIVE) ? choose(0, 20) : 0;
    }
    for (int i = 0; i < graph.edge_count; i++) {
        graph.edges[i].cost += height[graph.edges[i].from] - height[graph.edges[i].to];
    }

    if (traits & GRAPH_ACYCLIC) {
        random_renumber(&graph);
    }
    return &graph;
}

typedef struct {
    int width;
    int height;
    char rows[RANDOM_MOST_SIDE][RANDOM_MOST_SIDE + 1]; /* as text: '.', '#', one 'S' and one 'G' */
} RandomGrid;

/* A grid of up to that size, which lasts until the next call. It need not have a path. */
static inline const RandomGrid *random_grid(int most_width, int most_height, int wall_percent) {
    static RandomGrid grid;

    grid.height = choose(1, most_height < RANDOM_MOST_SIDE ? most_height : RANDOM_MOST_SIDE);
    grid.width = choose(2, most_width < RANDOM_MOST_SIDE ? most_width : RANDOM_MOST_SIDE);
    int cells = grid.width * grid.height;
    int start = choose(0, cells - 1);
    int goal = (start + choose(1, cells - 1)) % cells;

    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            grid.rows[y][x] = chance(wall_percent) ? '#' : '.';
        }
        grid.rows[y][grid.width] = '\0';
    }
    grid.rows[start / grid.width][start % grid.width] = 'S';
    grid.rows[goal / grid.width][goal % grid.width] = 'G';
    return &grid;
}

#endif
