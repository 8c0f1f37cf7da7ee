#include "model/problem.h"

const char *const HEURISTIC_NAMES[] = {"zero",      "manhattan", "euclidean",
                                       "chebyshev", "octile",    NULL};

static int fewest_edges(const Graph *graph, int start, int goal) {
    g_autofree int *queue = g_new(int, (gsize)graph->node_count);
    g_autofree int *level = g_new0(int, (gsize)graph->node_count);
    int count = 0;
    queue[count++] = start;
    level[start] = 1;
    for (int next = 0; next < count && level[goal] == 0; next++) {
        FOR_EACH_ARC (arc, graph, queue[next]) {
            if (level[arc->to] == 0) {
                level[arc->to] = level[queue[next]] + 1;
                queue[count++] = arc->to;
            }
        }
    }
    return level[goal] - 1;
}

static bool is_consistent(const Problem *problem) {
    const Graph *graph = problem->graph;
    /* A search that is given negative costs owes the least, whatever the estimates. */
    if (graph->has_negative_cost) {
        return true;
    }

    /* No step costs less than its length, and only Manhattan can drop by more, on a diagonal. */
    if (graph->cells != NULL && problem->estimates == NULL &&
        (graph->moves == 4 || problem->heuristic != HEURISTIC_MANHATTAN)) {
        return true;
    }

    for (int node = 0; node < graph->node_count; node++) {
        double estimate = problem_estimate(problem, node);
        FOR_EACH_ARC (arc, graph, node) {
            if (clearly_less(arc->cost + problem_estimate(problem, arc->to), estimate)) {
                return false;
            }
        }
    }
    return true;
}

static Problem *problem_new(Problem given) {
    Problem *problem = g_atomic_rc_box_dup(sizeof given, &given);
    Graph *graph = graph_ref(problem->graph);
    if (problem->goal == NO_GOAL) {
        *problem = (Problem){graph,
                             given.start,
                             NO_GOAL,
                             .consistent = true,
                             .least_cost = INFINITY,
                             .fewest_edges = -1};
        g_free(given.estimates);
        return problem;
    }

    problem->least_cost = graph_least_cost(graph, problem->start, problem->goal);
    problem->fewest_edges = fewest_edges(graph, problem->start, problem->goal);
    problem->solvable = problem->fewest_edges >= 0;
    problem->consistent = is_consistent(problem);
    return problem;
}

Problem *problem_on_grid(Graph *grid, int start, int goal, Heuristic heuristic) {
    return problem_new(
        (Problem){.graph = grid, .start = start, .goal = goal, .heuristic = heuristic});
}

Problem *problem_on_graph(Graph *graph, int start, int goal, const double *estimates) {
    double *copy = g_memdup2(estimates, sizeof(double) * (size_t)graph->node_count);
    return problem_new((Problem){.graph = graph, .start = start, .goal = goal, .estimates = copy});
}

Problem *problem_with_estimates(const Problem *problem, Heuristic heuristic,
                                const double *estimates) {
    Problem *copy = g_atomic_rc_box_dup(sizeof *problem, (Problem *)problem);
    graph_ref(copy->graph);
    copy->heuristic = heuristic;
    copy->estimates = g_memdup2(estimates, sizeof(double) * (size_t)copy->graph->node_count);
    copy->consistent = is_consistent(copy);
    return copy;
}

void problem_clear(void *data) {
    Problem *problem = data;
    graph_unref(problem->graph);
    g_free(problem->estimates);
}

double problem_overestimate(const Problem *problem) {
    g_autoptr(Graph) reversed = graph_reversed(problem->graph);
    g_autofree double *costs_left = graph_costs_from(reversed, problem->goal);

    double most = 0;
    for (int node = 0; node < reversed->node_count; node++) {
        most = fmax(most, problem_estimate(problem, node) - costs_left[node]);
    }
    return most;
}

int problem_compare_size(const Problem *left, const Problem *right) {
    int nodes = left->graph->node_count - right->graph->node_count;
    return nodes != 0 ? nodes : left->graph->arc_count - right->graph->arc_count;
}
