#include "pipeline/compare.h"

#include "base/each.h"
#include "judge/replay.h"
#include "pipeline/solver.h"

/* A map's queries are taken a few at a time, since their traces are large. */
enum { MOST_NODES_AT_ONCE = 2000000 };

typedef struct {
    Solver *solver;
    GPtrArray *problems;   /* the ones now in hand */
    GPtrArray *costs_left; /* for each of those, every node's true cost to the goal */
} Trial;

static Graph *reversed_graph(const Graph *graph) {
    g_autoptr(GArray) links = graph_links(graph);
    for (guint i = 0; i < links->len; i++) {
        Link *link = &g_array_index(links, Link, i);
        *link = (Link){link->to, link->from, link->cost};
    }
    return graph_from_links(graph->node_count, links, NULL);
}

/* A long route's cost is a sum of many roundings, so this is looser than the judge. */
static bool overestimates(const Problem *problem, const double *costs_left) {
    for (int node = 0; node < problem->graph->node_count; node++) {
        if (problem_estimate(problem, node) > costs_left[node] * (1 + 1e-9)) {
            return true;
        }
    }
    return false;
}

static void add_run(ComparisonRow *row, Case *run) {
    const char *const *symptoms = run->verdict.symptoms;
    if (!case_returned(run)) {
        row->failure = row->failure != NULL ? row->failure : symptoms[CRITERION_COMPLETENESS];
        return;
    }
    g_autoptr(Film) film = replay_film(row->search, run);
    for (int criterion = 0; row->fault == NULL && criterion <= CRITERION_ORDER; criterion++) {
        row->fault = symptoms[criterion];
    }
    if (!isnan(film->cost)) {
        row->found++;
        row->optimal += !clearly_less(run->problem->least_cost, film->cost);
        row->cost += film->cost;
    }
    row->visits += run->trace->visits->len;
    row->peak_frontier = MAX(row->peak_frontier, film->peak_frontier);
    row->milliseconds += run->trace->microseconds / 1000.0;
}

/* NULL if the row's heuristic gives no estimates, which is then its failure. */
static Problem *problem_for(const Trial *trial, ComparisonRow *row, Problem *problem,
                            Heuristic heuristic, GError **error) {
    if (!row->varies_heuristic) {
        return problem_ref(problem);
    }
    if (heuristic == HEURISTIC_ZERO) {
        return problem_with_estimates(problem, heuristic, NULL);
    }
    if (!solver_prepare(trial->solver, BLOCK_HEURISTICS, &row->failure, error) ||
        row->failure != NULL) {
        return NULL;
    }
    Problem *estimated = solver_estimate(trial->solver, problem, heuristic, error);
    row->failure = estimated == NULL ? "no-estimate" : NULL;
    return estimated;
}

static bool run_row(const Trial *trial, ComparisonRow *row, Heuristic heuristic, GError **error) {
    g_autoptr(GPtrArray) cases = cases_new();
    if (row->failure == NULL && !solver_prepare(trial->solver, row->search, &row->failure, error)) {
        return false;
    }
    for (guint i = 0; row->failure == NULL && i < trial->problems->len; i++) {
        g_autoptr(Problem) problem =
            problem_for(trial, row, g_ptr_array_index(trial->problems, i), heuristic, error);
        if (problem == NULL) {
            return *error == NULL;
        }
        row->overestimates |= row->heuristic != NULL &&
                              overestimates(problem, g_ptr_array_index(trial->costs_left, i));
        g_ptr_array_add(cases, case_for_problem(NULL, problem));
    }
    if (!solver_run(trial->solver, row->search, cases, error)) {
        return false;
    }
    FOR_EACH (Case, run, cases) {
        add_run(row, run);
    }
    return true;
}

/* The rows after the searches are in the order of the heuristics. */
static void plan_rows(Comparison *comparison, const Problem *first) {
    bool is_grid = first->graph->cells != NULL;
    const char *own =
        is_grid || first->estimates == NULL ? HEURISTIC_NAMES[first->heuristic] : "given";
    for (ExerciseId search = 0; search < SEARCH_COUNT; search++) {
        comparison->rows[comparison->row_count++] = (ComparisonRow){
            .search = search, .heuristic = exercise_takes_estimates(search) ? own : NULL};
    }
    for (int heuristic = 0; heuristic < (is_grid ? HEURISTIC_COUNT : 1); heuristic++) {
        comparison->rows[comparison->row_count++] =
            (ComparisonRow){.search = SEARCH_ASTAR,
                            .heuristic = HEURISTIC_NAMES[heuristic],
                            .varies_heuristic = true};
    }
}

static bool run_rows(const Trial *trial, Comparison *comparison, GError **error) {
    bool ran = true;
    for (int i = 0; ran && i < comparison->row_count; i++) {
        ran = run_row(trial, &comparison->rows[i], (Heuristic)MAX(i - SEARCH_COUNT, 0), error);
    }
    g_ptr_array_set_size(trial->problems, 0);
    g_ptr_array_set_size(trial->costs_left, 0);
    return ran;
}

bool compare_searches(const Grading *grading, const Submission *submission,
                      const Scenario *scenario, Comparison *comparison, GError **error) {
    g_autoptr(Solver) solver = solver_new(grading, submission, error);
    g_autoptr(GPtrArray) problems = g_ptr_array_new();
    g_autoptr(GPtrArray) costs_left = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Graph) reversed = NULL;
    const Graph *graph = NULL;
    *comparison = (Comparison){.scenario = scenario,
                               .submission = submission != NULL ? submission->folder : NULL};
    plan_rows(comparison, g_ptr_array_index(scenario->problems, 0));
    Trial trial = {solver, problems, costs_left};
    int count = (int)scenario->problems->len;
    for (int i = 0; solver != NULL && i < count; i++) {
        Problem *problem = g_ptr_array_index(scenario->problems, i);
        if (problem->graph != graph) {
            graph = problem->graph;
            g_clear_pointer(&reversed, graph_unref);
            reversed = reversed_graph(graph);
        }
        comparison->solvable += problem->solvable;
        comparison->least_cost += problem->solvable ? problem->least_cost : 0;
        g_ptr_array_add(problems, problem);
        g_ptr_array_add(costs_left, graph_costs_from(reversed, problem->goal));
        bool is_full =
            i + 1 == count || (int)problems->len * graph->node_count >= MOST_NODES_AT_ONCE;
        if (is_full && !run_rows(&trial, comparison, error)) {
            return false;
        }
        if (is_full && grading->progress != NULL) {
            grading->progress(i + 1, count);
        }
    }
    return solver != NULL;
}
