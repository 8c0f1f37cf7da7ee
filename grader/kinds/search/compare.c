#include "kinds/search/compare.h"

#include "base/each.h"
#include "base/parallel.h"
#include "kinds/building_blocks.h"
#include "kinds/maps.h"
#include "kinds/search/cases.h"
#include "kinds/search/estimates.h"
#include "kinds/search/order.h"
#include "kinds/solver.h"

/* A map's queries are taken a few at a time, since their traces are large. */
enum { MOST_NODES_AT_ONCE = 4000000, MOST_SOLVERS = 4 };

typedef struct {
    const Scenario *scenario;
    const Exercise *heuristics;
    GAsyncQueue *solvers; /* those that are free */
    GPtrArray *problems;  /* the ones now in hand */
    Estimates estimates[HEURISTIC_COUNT];
} Trial;

static void trial_clear(Trial *trial) {
    g_async_queue_unref(trial->solvers);
    g_ptr_array_unref(trial->problems);
    for (int i = 0; i < HEURISTIC_COUNT; i++) {
        estimates_clear(&trial->estimates[i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

/* A long route's cost is a sum of many roundings, so this is looser than the judge. */
static bool overestimates(const Problem *problem) {
    if (problem->consistent && problem_estimate(problem, problem->goal) <= 0) {
        return false;
    }

    g_autoptr(Graph) reversed = graph_reversed(problem->graph);
    g_autofree double *costs_left = graph_costs_from(reversed, problem->goal);
    for (int node = 0; node < problem->graph->node_count; node++) {
        if (problem_estimate(problem, node) > costs_left[node] * (1 + 1e-9)) {
            return true;
        }
    }
    return false;
}

static void add_run(ComparisonRow *row, Case *run) {
    const char *const *symptoms = run->symptoms;
    if (!case_returned(run)) {
        row->failure = row->failure != NULL ? row->failure : symptoms[CRITERION_COMPLETENESS];
        return;
    }

    double cost = case_path_cost(run);
    for (int criterion = 0; row->fault == NULL && criterion <= CRITERION_ORDER; criterion++) {
        bool unreported =
            criterion == CRITERION_ORDER && symptoms[criterion] != NULL && case_is_silent(run);
        row->fault = unreported ? "visits-not-reported" : symptoms[criterion];
    }

    if (!isnan(cost)) {
        row->found++;
        row->optimal += !clearly_less(problem_of(run)->least_cost, cost);
        row->cost += cost;
    }
    row->visits += run->trace->visits->len;
    row->peak_frontier =
        MAX(row->peak_frontier,
            order_peak_frontier(&row->search->rule, problem_of(run), run->trace->visits));
    row->milliseconds += run->trace->microseconds / 1000.0;
}

/* NULL if the row's heuristic gives no estimates, which is then its failure. */
static Problem *problem_for(Trial *trial, Solver *solver, ComparisonRow *row, Problem *problem,
                            GError **error) {
    Heuristic heuristic = row->varied;
    if (!row->varies_heuristic) {
        return problem_for_exercise(problem, row->search);
    }

    /* Where the course does not set them, the heuristics are the grader's own. */
    if (heuristic == HEURISTIC_ZERO || trial->heuristics == NULL) {
        return problem_with_estimates(problem, heuristic, NULL);
    }

    Estimates *estimates = &trial->estimates[heuristic];
    if (estimates->offsets == NULL &&
        (!solver_prepare(solver, trial->heuristics, &row->failure, error) || row->failure != NULL ||
         !estimates_ask(estimates, solver, trial->heuristics, trial->scenario, heuristic, error))) {
        return NULL;
    }
    if (estimates->offsets == NULL) {
        row->failure = "no-estimate";
        return NULL;
    }
    return estimates_apply(estimates, problem);
}

static bool run_row(Trial *trial, Solver *solver, ComparisonRow *row, GError **error) {
    g_autoptr(GPtrArray) cases = cases_new();
    const Problem *first = g_ptr_array_index(trial->problems, 0);
    if (!scenario_gives(trial->scenario, row->search, first)) {
        row->failure = "too-large";
    }
    if (row->failure == NULL && !solver_prepare(solver, row->search, &row->failure, error)) {
        return false;
    }

    for (guint i = 0; row->failure == NULL && i < trial->problems->len; i++) {
        g_autoptr(Problem) problem =
            problem_for(trial, solver, row, g_ptr_array_index(trial->problems, i), error);
        if (problem == NULL) {
            return *error == NULL;
        }
        row->overestimates =
            row->overestimates || (row->heuristic != NULL && overestimates(problem));
        g_ptr_array_add(cases, case_for_problem(NULL, problem));
    }

    if (!solver_measure(solver, row->search, cases, error)) {
        return false;
    }

    FOR_EACH (Case, run, cases) {
        add_run(row, run);
    }
    return true;
}

static ComparisonRow *add_row(GPtrArray *rows, const Exercise *search) {
    ComparisonRow *row = g_new0(ComparisonRow, 1);
    row->search = search;
    g_ptr_array_add(rows, row);
    return row;
}

static GPtrArray *plan_rows(const Course *course, const Problem *first) {
    GPtrArray *rows = g_ptr_array_new_with_free_func(g_free);
    bool is_grid = first->graph->cells != NULL;
    const char *own =
        is_grid || first->estimates == NULL ? HEURISTIC_NAMES[first->heuristic] : "given";

    g_autoptr(GPtrArray) searches = course_searches(course);
    FOR_EACH (Exercise, search, searches) {
        add_row(rows, search)->heuristic = rule_uses_estimates(&search->rule) ? own : NULL;
    }

    const Exercise *main_search = course_main_search(course);
    int heuristics = is_grid ? HEURISTIC_COUNT : 1;
    if (main_search == NULL || !rule_uses_estimates(&main_search->rule)) {
        heuristics = 0;
    }
    for (Heuristic heuristic = 0; (int)heuristic < heuristics; heuristic++) {
        ComparisonRow *row = add_row(rows, main_search);
        row->heuristic = HEURISTIC_NAMES[heuristic];
        row->varies_heuristic = true;
        row->varied = heuristic;
    }
    return rows;
}

static bool run_row_on_free_solver(void *row, void *data, GError **error) {
    Trial *trial = data;
    Solver *solver = g_async_queue_pop(trial->solvers);
    bool ran = run_row(trial, solver, row, error);
    g_async_queue_push(trial->solvers, solver);
    return ran;
}

/* Runs every row on the problems in hand, and lets go of those. */
static bool run_rows(Trial *trial, const GPtrArray *rows, GError **error) {
    ParallelWork work = {.work = run_row_on_free_solver, .data = trial};
    bool ran = parallel_run(rows, g_async_queue_length(trial->solvers), work, error);

    g_ptr_array_set_size(trial->problems, 0);
    return ran;
}

static bool start_solvers(Trial *trial, const Grading *grading, const Submission *submission,
                          GError **error) {
    int wanted = MIN(MIN(grading->jobs, MOST_SOLVERS), (int)trial->scenario->problems->len);
    while (g_async_queue_length(trial->solvers) < wanted) {
        Solver *solver = solver_new(grading, submission, error);
        if (solver == NULL) {
            return false;
        }
        g_async_queue_push(trial->solvers, solver);
    }
    return true;
}

static void show_progress(const Grading *grading, int done, int count, gint64 began) {
    gint64 spent = g_get_monotonic_time() - began;
    if (grading->progress != NULL) {
        grading->progress(done, count,
                          done > 0 ? (int)(spent * (count - done) / done / G_USEC_PER_SEC) : -1);
    }
}

bool compare_searches(const Grading *grading, const Submission *submission,
                      const Scenario *scenario, Comparison *comparison, GError **error) {
    const Course *course = grading->course;
    int count = (int)scenario->problems->len;
    if (scenario->for_traversals) {
        return fail_input(error, "%s is only for traversals. Compare searches on another scenario",
                          scenario->name);
    }

    const GPtrArray *exercises = course_offered(course);
    g_auto(Trial) trial = {.scenario = scenario,
                           .heuristics = exercises_find(exercises, HEURISTICS_EXERCISE),
                           .solvers = g_async_queue_new_full((GDestroyNotify)solver_free),
                           .problems = g_ptr_array_new()};
    if (!start_solvers(&trial, grading, submission, error)) {
        return false;
    }

    *comparison = (Comparison){.scenario = scenario,
                               .submission = submission != NULL ? submission->folder : NULL,
                               .rows = plan_rows(course, g_ptr_array_index(scenario->problems, 0))};
    gint64 began = g_get_monotonic_time();
    show_progress(grading, 0, count, began);

    for (int i = 0; i < count; i++) {
        Problem *problem = g_ptr_array_index(scenario->problems, i);
        comparison->solvable += problem->solvable;
        comparison->least_cost += problem->solvable ? problem->least_cost : 0;
        g_ptr_array_add(trial.problems, problem);

        long nodes = (long)trial.problems->len * problem->graph->node_count;
        if (i + 1 < count && nodes < MOST_NODES_AT_ONCE) {
            continue;
        }
        if (!run_rows(&trial, comparison->rows, error)) {
            return false;
        }
        show_progress(grading, i + 1, count, began);
    }

    return true;
}
