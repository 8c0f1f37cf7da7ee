#include "pipeline/compare.h"

#include "base/each.h"
#include "judge/replay.h"
#include "pipeline/solver.h"

/* A map's queries are taken a few at a time, since their traces are large. */
enum { MOST_NODES_AT_ONCE = 2000000, MOST_SOLVERS = 4 };

typedef struct {
    Solver *solver;
    GPtrArray *problems;   /* the ones now in hand */
    GPtrArray *costs_left; /* for each of those, every node's true cost to the goal */
    Comparison *comparison;
    int *next_row; /* shared by the trials, of which each has a thread */
    GError *error;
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
    double cost = case_path_cost(run);
    for (int criterion = 0; row->fault == NULL && criterion <= CRITERION_ORDER; criterion++) {
        row->fault =
            criterion == CRITERION_ORDER && symptoms[criterion] != NULL && case_is_silent(run)
                ? "visits-not-reported"
                : symptoms[criterion];
    }
    if (!isnan(cost)) {
        row->found++;
        row->optimal += !clearly_less(run->problem->least_cost, cost);
        row->cost += cost;
    }
    row->visits += run->trace->visits->len;
    /* The verdict stops at an illegal visit, and a film goes on. */
    g_autoptr(Film) film = run->verdict.order != ORDER_LEGAL ? replay_film(row->search, run) : NULL;
    row->peak_frontier =
        MAX(row->peak_frontier, film != NULL ? film->peak_frontier : run->verdict.peak_frontier);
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

static void *take_rows(void *data) {
    Trial *trial = data;
    Comparison *comparison = trial->comparison;
    for (int row = 0; trial->error == NULL &&
                      (row = g_atomic_int_add(trial->next_row, 1)) < comparison->row_count;) {
        run_row(trial, &comparison->rows[row], (Heuristic)MAX(row - SEARCH_COUNT, 0),
                &trial->error);
    }
    return NULL;
}

/* Runs every row on the problems in hand, and lets go of those. */
static bool run_rows(const GPtrArray *solvers, Trial shared, GError **error) {
    Trial trials[MOST_SOLVERS];
    GThread *threads[MOST_SOLVERS];
    int next_row = 0;
    shared.next_row = &next_row;
    for (guint i = 0; i < solvers->len; i++) {
        trials[i] = shared;
        trials[i].solver = g_ptr_array_index(solvers, i);
        threads[i] = g_thread_new("compare", take_rows, &trials[i]);
    }
    bool ran = true;
    for (guint i = 0; i < solvers->len; i++) {
        g_thread_join(threads[i]);
        if (trials[i].error != NULL) {
            g_propagate_error(ran ? error : NULL, trials[i].error);
            ran = false;
        }
    }
    g_ptr_array_set_size(shared.problems, 0);
    g_ptr_array_set_size(shared.costs_left, 0);
    return ran;
}

bool compare_searches(const Grading *grading, const Submission *submission,
                      const Scenario *scenario, Comparison *comparison, GError **error) {
    int count = (int)scenario->problems->len;
    g_autoptr(GPtrArray) solvers = g_ptr_array_new_with_free_func((GDestroyNotify)solver_free);
    while ((int)solvers->len < MIN(MIN(grading->jobs, MOST_SOLVERS), count)) {
        Solver *solver = solver_new(grading, submission, error);
        if (solver == NULL) {
            return false;
        }
        g_ptr_array_add(solvers, solver);
    }
    g_autoptr(GPtrArray) problems = g_ptr_array_new();
    g_autoptr(GPtrArray) costs_left = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Graph) reversed = NULL;
    const Graph *graph = NULL;
    *comparison = (Comparison){.scenario = scenario,
                               .submission = submission != NULL ? submission->folder : NULL};
    plan_rows(comparison, g_ptr_array_index(scenario->problems, 0));
    Trial trial = {.problems = problems, .costs_left = costs_left, .comparison = comparison};
    for (int i = 0; i < count; i++) {
        Problem *problem = g_ptr_array_index(scenario->problems, i);
        if (i == 0 || problem->graph != graph) {
            graph = problem->graph;
            g_clear_pointer(&reversed, graph_unref);
            reversed = reversed_graph(graph);
        }
        comparison->solvable += problem->solvable;
        comparison->least_cost += problem->solvable ? problem->least_cost : 0;
        g_ptr_array_add(problems, problem);
        g_ptr_array_add(costs_left, graph_costs_from(reversed, problem->goal, -1));
        bool is_full =
            i + 1 == count || (int)problems->len * problem->graph->node_count >= MOST_NODES_AT_ONCE;
        if (is_full && !run_rows(solvers, trial, error)) {
            return false;
        }
        if (is_full && grading->progress != NULL) {
            grading->progress(i + 1, count);
        }
    }
    return true;
}
