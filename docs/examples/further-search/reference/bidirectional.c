/* Two searches grow towards each other:
 *
 *     ( S )-->  <--( G )
 *
 * Whenever an edge joins the two sides, it completes a path, and the cheapest is remembered. A path
 * that has not been seen yet must cross both circles, so it costs at least the sum of their radii.
 * Once that sum reaches the cheapest path's cost, the search can stop.
 */
#include "path.h"
#include "pqueue.h"
#include "reverse.h"
#include "search.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    bool backwards;
    PQueue *frontier;
    bool *visited;
    double *g;
    Node *parent;
    double radius; /* the g of its latest visit */
} Side;

/* The cheapest whole path seen so far passes through this node. */
typedef struct {
    Node node;
    double cost;
} Meeting;

static Side side_new(const Graph *graph, Node source, bool backwards) {
    int node_count = graph_node_count(graph);
    Side side = {.backwards = backwards, .frontier = pqueue_new()};
    side.visited = calloc(node_count, sizeof(bool));
    side.g = malloc(node_count * sizeof(double));
    side.parent = malloc(node_count * sizeof(Node));
    assert(side.visited != NULL && side.g != NULL && side.parent != NULL);
    for (Node node = 0; node < node_count; node++) {
        side.g[node] = INFINITY;
        side.parent[node] = NO_NODE;
    }

    side.g[source] = 0;
    pqueue_push(side.frontier, source, 0);
    return side;
}

static void side_free(Side *side) {
    pqueue_free(side->frontier);
    free(side->visited);
    free(side->g);
    free(side->parent);
}

static void expand_next(const Graph *graph, Side *side, const Side *other, Meeting *best) {
    Node node = pqueue_pop(side->frontier);
    if (side->visited[node]) {
        return; /* A stale entry. */
    }
    side->visited[node] = true;
    side->radius = side->g[node];
    graph_visit(graph, node);

    int degree = side->backwards ? graph_in_degree(graph, node) : graph_degree(graph, node);
    for (int i = 0; i < degree; i++) {
        Edge edge = side->backwards ? graph_in_edge(graph, node, i) : graph_edge(graph, node, i);
        double cost = side->g[node] + edge.cost;
        if (cost < side->g[edge.to]) {
            side->g[edge.to] = cost;
            side->parent[edge.to] = node;
            pqueue_push(side->frontier, edge.to, cost);
        }

        double whole = side->g[edge.to] + other->g[edge.to];
        if (whole < best->cost) {
            *best = (Meeting){edge.to, whole};
        }
    }
}

/* The forward side's parents lead to the start, and the backward side's lead to the goal. */
static Path join(const Side *forward, const Side *backward, Node start, Node meeting, Node goal) {
    Path path = path_from_parents(forward->parent, start, meeting);
    for (Node node = meeting; node != goal;) {
        node = backward->parent[node];
        Node *longer = realloc(path.nodes, (path.length + 1) * sizeof(Node));
        assert(longer != NULL);
        path.nodes = longer;
        path.nodes[path.length++] = node;
    }
    return path;
}

Path bidirectional(const Graph *graph, Node start, Node goal) {
    Side forward = side_new(graph, start, false);
    Side backward = side_new(graph, goal, true);
    Meeting best = {NO_NODE, INFINITY};
    if (start == goal) {
        best = (Meeting){start, 0};
    }

    while (!pqueue_is_empty(forward.frontier) && !pqueue_is_empty(backward.frontier) &&
           forward.radius + backward.radius < best.cost) {
        if (forward.radius <= backward.radius) {
            expand_next(graph, &forward, &backward, &best);
        } else {
            expand_next(graph, &backward, &forward, &best);
        }
    }

    Path path = NO_PATH;
    if (best.node != NO_NODE) {
        path = join(&forward, &backward, start, best.node, goal);
    }

    side_free(&forward);
    side_free(&backward);
    return path;
}
