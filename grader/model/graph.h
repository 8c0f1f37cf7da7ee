/* A directed graph with costs. A grid is a graph that remembers its cells. Graphs never change,
 * so problems and threads share them. */
#pragma once

#include "base/counted.h"

enum { GRID_MOST_CELLS = 2048 * 1024, GRAPH_MOST_NODES = 200000, GRAPH_MOST_EDGES = 500000 };

/* Beyond this, doubles cannot tell two routes apart that differ by a tenth. */
#define GRAPH_MOST_COST 1e11

/* Any other cell is a digit: the cost of entering it. */
enum { CELL_WALL = '#', CELL_OPEN = '.', CELL_WATER = 'W' };

typedef struct {
    int to;
    double cost;
} Arc;

/* An arc with both its ends: what a graph is built from. */
typedef struct {
    int from;
    int to;
    double cost;
} Link;

typedef struct {
    int node_count;
    int arc_count;
    bool has_negative_cost;
    int *first; /* The arcs that leave n are arcs[first[n]] up to arcs[first[n + 1]]. */
    Arc *arcs;
    GPtrArray *names; /* NULL on a grid, and where nodes are called A, B, C and so on */
    char *cells;      /* row by row; NULL unless this is a grid */
    int width;
    int height;
    int moves;
} Graph;

/* Each node keeps its links in the order given. `names` may be NULL. */
Graph *graph_from_links(int node_count, const GArray *links, GPtrArray *names);
Graph *graph_from_cells(const char *cells, int width, int height, int moves);

DEFINE_COUNTED(Graph, graph)

GArray *links_new(void);
void links_add(GArray *links, int from, int to, double cost);
GArray *graph_links(const Graph *graph);

/* The same nodes, with every arc turned round. */
Graph *graph_reversed(const Graph *graph);

#define FOR_EACH_ARC(arc, graph, node)                                                             \
    for (const Arc *(arc) = (graph)->arcs + (graph)->first[node];                                  \
         (arc) < (graph)->arcs + (graph)->first[(node) + 1]; (arc)++)

/* The cost of the cheapest arc between two nodes, or INFINITY. */
double graph_step_cost(const Graph *graph, int from, int to);

static inline bool graph_has_arc(const Graph *graph, int from, int to) {
    return graph_step_cost(graph, from, to) < G_MAXDOUBLE;
}

static inline bool graph_has_node(const Graph *graph, int node) {
    return node >= 0 && node < graph->node_count;
}

static inline bool graph_is_wall(const Graph *graph, int node) {
    return graph->cells != NULL && graph->cells[node] == CELL_WALL;
}

/* "(x,y)" on a grid, else the node's name. A number that is no node is spelt as a number. */
char *graph_node_name(const Graph *graph, int node);

bool graph_has_negative_cycle(const Graph *graph);

/* The least cost from `source` to each node, or to one; INFINITY where there is no route. These owe
 * nothing to reference/, so that each checks the other. */
double *graph_costs_from(const Graph *graph, int source);
double graph_least_cost(const Graph *graph, int source, int goal);
