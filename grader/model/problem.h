/* One question for a search: a graph, a start, a goal and the estimates. */
#pragma once

#include "base/distance.h"
#include "model/graph.h"

extern const char *const HEURISTIC_NAMES[]; /* indexed by Heuristic; NULL-ended */

enum { NO_GOAL = -1 };

typedef struct {
    Graph *graph;
    int start;
    int goal;            /* NO_GOAL for a traversal, whose problem counts as not solvable */
    Heuristic heuristic; /* on a grid */
    double *estimates;   /* one for each node, in place of the heuristic; or NULL */

    /* The truth, worked out when the problem is made. */
    bool solvable;
    bool consistent; /* No estimate drops by more than the cost of an arc. */
    double least_cost;
    int fewest_edges;
} Problem;

Problem *problem_on_grid(Graph *grid, int start, int goal, Heuristic heuristic);

/* Copies the estimates, which may be NULL. */
Problem *problem_on_graph(Graph *graph, int start, int goal, const double *estimates);

/* The same question under other estimates: those given, which are copied, or else the heuristic's.
 */
Problem *problem_with_estimates(const Problem *problem, Heuristic heuristic,
                                const double *estimates);

DEFINE_COUNTED(Problem, problem)

static inline double problem_estimate(const Problem *problem, int node) {
    if (problem->estimates != NULL) {
        return problem->estimates[node];
    }
    return distance_between(problem->heuristic, problem->graph->width, node, problem->goal);
}

/* The most by which an estimate is above the true cost to the goal; 0 if none is. */
double problem_overestimate(const Problem *problem);

/* Orders problems by how much there is to read: nodes first, then arcs. */
int problem_compare_size(const Problem *left, const Problem *right);

/* The text of a scenario file that loads as this same problem, node numbers and arc order too. */
char *problem_to_yaml(const Problem *problem);

/* Whether `left` is less than `right` by more than rounding can explain. */
static inline bool clearly_less(double left, double right) {
    return left < right && (isinf(right) || right - left > 1e-12 * fabs(right));
}
