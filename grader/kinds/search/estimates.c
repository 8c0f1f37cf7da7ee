#include "kinds/search/estimates.h"

#include "base/each.h"
#include "kinds/search/cases.h"

#include <string.h>

/* Its goal has as much room on each side as any of the scenario's goals. */
static Problem *grid_of_every_offset(const Scenario *scenario, Heuristic heuristic) {
    int left = 0;
    int right = 0;
    int above = 0;
    int below = 0;
    FOR_EACH (Problem, problem, scenario->problems) {
        const Graph *grid = problem->graph;
        int x = problem->goal % grid->width;
        int y = problem->goal / grid->width;

        left = MAX(left, x);
        right = MAX(right, grid->width - 1 - x);
        above = MAX(above, y);
        below = MAX(below, grid->height - 1 - y);
    }

    int width = left + 1 + right;
    int height = above + 1 + below;
    int goal = above * width + left;
    g_autofree char *walls = g_strnfill((gsize)width * (gsize)height, CELL_WALL);
    g_autoptr(Graph) grid = graph_from_cells(walls, width, height, 4);
    return problem_on_grid(grid, goal, goal, heuristic);
}

static bool are_exact(const Problem *offsets) {
    const Graph *grid = offsets->graph;
    for (int cell = 0; cell < grid->node_count; cell++) {
        if (offsets->estimates[cell] !=
            distance_between(offsets->heuristic, grid->width, cell, offsets->goal)) {
            return false;
        }
    }
    return true;
}

/* The grid under the prepared heuristics.c's own estimates. It is NULL, with no error, if the code
 * stopped or gave something that is no estimate. */
static Problem *ask(Solver *solver, const Exercise *heuristics, Problem *grid, GError **error) {
    g_autoptr(GPtrArray) cases = cases_new();
    Case *run = case_for_estimates(grid);
    g_ptr_array_add(cases, run);

    size_t count = (size_t)run->size;
    if (!solver_run(solver, heuristics, cases, error) || !case_returned(run) ||
        run->trace->answer->len * sizeof(int) != count * sizeof(double)) {
        return NULL;
    }

    const double *estimates = (const void *)run->trace->answer->data;
    for (size_t cell = 0; cell < count; cell++) {
        if (!isfinite(estimates[cell])) {
            return NULL;
        }
    }
    return problem_with_estimates(grid, grid->heuristic, estimates);
}

bool estimates_ask(Estimates *estimates, Solver *solver, const Exercise *heuristics,
                   const Scenario *scenario, Heuristic heuristic, GError **error) {
    g_autoptr(Problem) grid = grid_of_every_offset(scenario, heuristic);
    estimates->offsets = ask(solver, heuristics, grid, error);
    estimates->are_exact = estimates->offsets != NULL && are_exact(estimates->offsets);
    return *error == NULL;
}

Problem *estimates_apply(const Estimates *estimates, const Problem *problem) {
    const Problem *offsets = estimates->offsets;
    if (estimates->are_exact) {
        return problem_with_estimates(problem, offsets->heuristic, NULL);
    }

    /* Lay the map over the offsets, goal upon goal. */
    ptrdiff_t width = problem->graph->width;
    ptrdiff_t stride = offsets->graph->width;
    const double *corner =
        offsets->estimates + offsets->goal - problem->goal / width * stride - problem->goal % width;

    g_autofree double *window = g_new(double, (gsize)problem->graph->node_count);
    for (int y = 0; y < problem->graph->height; y++) {
        memcpy(window + y * width, corner + y * stride, (size_t)width * sizeof(double));
    }
    return problem_with_estimates(problem, offsets->heuristic, window);
}

void estimates_clear(Estimates *estimates) {
    g_clear_pointer(&estimates->offsets, problem_unref);
}
