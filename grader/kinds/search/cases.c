#include "kinds/search/cases.h"

#include "base/each.h"
#include "base/text.h"
#include "kinds/maps.h"
#include "kinds/search/case.h"
#include "kinds/search/simplify.h"
#include "kinds/search/verdict.h"
#include "model/evidence.h"
#include "run/plan.h"

enum { ORDINARY_MOST_NODES = 200, ORDINARY_MOST_COST = 1000 };

static void clear(Case *run) {
    problem_unref(problem_of(run));
    g_clear_pointer(&search_case(run)->earlier, problem_unref);
}

static Case *copy(const Case *run) {
    return case_for_problem(NULL, problem_of(run));
}

static gint64 size_of(const Graph *graph) {
    return (gint64)graph->node_count + graph->arc_count;
}

static void append_graph(const PlanWriter *plan, const Graph *graph, uint64_t *first_at,
                         uint64_t *edges_at) {
    *first_at = plan_append(plan, graph->first, ((size_t)graph->node_count + 1) * sizeof(int));
    *edges_at = plan_append(plan, graph->arcs, (size_t)graph->arc_count * sizeof(Arc));
}

/* The queries of one map share its arrays. */
static void encode_graph(const Graph *graph, const PlanWriter *plan) {
    PlanCase *entry = plan->entry;
    entry->node_count = graph->node_count;
    entry->edge_count = graph->arc_count;
    entry->width = graph->width;

    if (plan->previous != NULL && problem_of(plan->previous)->graph == graph) {
        entry->first_at = entry[-1].first_at;
        entry->edges_at = entry[-1].edges_at;
        entry->in_first_at = entry[-1].in_first_at;
        entry->in_edges_at = entry[-1].in_edges_at;
        return;
    }

    append_graph(plan, graph, &entry->first_at, &entry->edges_at);
    if (plan->job->reads_backwards) {
        g_autoptr(Graph) reversed = graph_reversed(graph);
        append_graph(plan, reversed, &entry->in_first_at, &entry->in_edges_at);
    }
}

static void encode_problem(const Problem *problem, const PlanWriter *plan) {
    PlanCase *entry = plan->entry;
    encode_graph(problem->graph, plan);
    entry->start = problem->start;
    entry->goal = problem->goal;
    entry->heuristic = (int32_t)problem->heuristic;
    if (problem->estimates != NULL) {
        entry->estimates_at =
            plan_append(plan, problem->estimates, (size_t)entry->node_count * sizeof(double));
    }
}

static void encode(const Case *run, PlanWriter *plan) {
    const Exercise *search = plan->job->exercise;
    const Scenario *scenario = search_case(run)->scenario;
    const Graph *graph = problem_of(run)->graph;
    bool takes_any_order = search->rule.ordering == ORDERING_ANY;

    plan_call(plan, search->has_goal ? CALL_SEARCH : CALL_TRAVERSAL, search->name);
    plan->head->any_order = takes_any_order && search->has_goal;
    encode_problem(problem_of(run), plan);
    plan->entry->counts_nodes = scenario != NULL && g_hash_table_size(scenario->budgets) > 0;

    /* With no rule of order, there is no telling what a search needs. Otherwise this is far above
     * what a correct one does, and is the same on every machine. */
    plan->work_is_known = !takes_any_order;
    if (plan->work_is_known) {
        plan->entry->call_budget = 1000000 + 20 * size_of(graph) * size_of(graph);
    }
}

static unsigned edges_of_costs(const Graph *graph) {
    unsigned edges = 0;
    for (int i = 0; i < graph->arc_count; i++) {
        double cost = fabs(graph->arcs[i].cost);
        edges |= cost == 0 && !graph->has_negative_cost ? BIT(EDGE_ZERO_COSTS) : 0;
        edges |= cost > ORDINARY_MOST_COST ? BIT(EDGE_LARGE_COSTS) : 0;
        edges |= cost != floor(cost) ? BIT(EDGE_FRACTIONS) : 0;
    }
    return edges;
}

unsigned problem_edges(const Problem *problem) {
    unsigned edges = edges_of_costs(problem->graph);
    edges |= problem->graph->node_count > ORDINARY_MOST_NODES ? BIT(EDGE_MANY_NODES) : 0;
    edges |= problem->goal != NO_GOAL && !problem->solvable ? BIT(EDGE_NO_PATH) : 0;
    edges |= problem->start == problem->goal ? BIT(EDGE_START_IS_GOAL) : 0;
    edges |= !problem->consistent ? BIT(EDGE_UNEVEN_ESTIMATES) : 0;
    return edges;
}

static bool is_ordinary(const Case *run) {
    return problem_edges(problem_of(run)) == 0;
}

static GPtrArray *simpler(const Case *run, int stage) {
    g_autoptr(GPtrArray) problems = simplify(problem_of(run), (SimplifyStage)stage);
    GPtrArray *cases = cases_new();
    FOR_EACH (Problem, problem, problems) {
        if (!graph_has_negative_cycle(problem->graph)) {
            g_ptr_array_add(cases, case_for_problem(NULL, problem));
        }
    }
    return cases;
}

static char *node_names(const Case *run) {
    g_autoptr(GPtrArray) names = texts_new();

    for (int node = 0; node < run->size; node++) {
        g_ptr_array_add(names, graph_node_name(problem_of(run)->graph, node));
    }
    return text_joined(names, ", ");
}

static bool became_graph(const Case *run, const Case *simpler_run) {
    return problem_of(run)->graph->cells != NULL && problem_of(simpler_run)->graph->cells == NULL;
}

static const CaseType PROBLEM_CASE = {.bytes = sizeof(SearchCase),
                                      .clear = clear,
                                      .copy = copy,
                                      .encode = encode,
                                      .judge = search_judge,
                                      .is_ordinary = is_ordinary,
                                      .names = node_names,
                                      .stages = SIMPLIFY_STAGE_COUNT,
                                      .simpler = simpler,
                                      .changes_form = became_graph};

Case *case_for_problem(const Scenario *scenario, Problem *problem) {
    Case *run = case_new(&PROBLEM_CASE);
    search_case(run)->scenario = scenario;
    search_case(run)->problem = problem_ref(problem);
    run->size = problem->graph->node_count;

    /* Reopening can take several visits for each edge, but only under estimates that invite it. */
    int rounds = problem->consistent && run->size > MEMCHECK_MOST_NODES ? 1 : 4;
    run->most_visits = run->longest_answer = (int)(10000 + rounds * size_of(problem->graph));

    if (scenario != NULL) {
        run->name = scenario->name;
        run->is_hidden = scenario->hidden;
        run->is_generated = scenario_is_generated(scenario);
    }
    return run;
}

static void encode_estimates(const Case *run, PlanWriter *plan) {
    g_autofree char *function =
        g_strconcat("heuristic_", HEURISTIC_NAMES[problem_of(run)->heuristic], NULL);
    plan_call(plan, CALL_HEURISTIC, function);
    encode_problem(problem_of(run), plan);
}

Case *case_for_estimates(Problem *grid) {
    static const CaseType estimates = {
        .bytes = sizeof(SearchCase), .clear = clear, .encode = encode_estimates};
    Case *run = case_for_problem(NULL, grid);
    run->type = &estimates;
    return run;
}

/* What is likely to hang comes late, so that it costs as few other cases as it can. */
static int rank_of(const Scenario *scenario) {
    const Problem *first = g_ptr_array_index(scenario->problems, 0);
    int rank = scenario_is_generated(scenario) ? 1 : 0;
    rank = first->graph->node_count > MEMCHECK_MOST_NODES ? 2 : rank;
    rank = first->solvable ? rank : rank + 3;
    return scenario->hidden ? rank + 6 : rank;
}

static void add_case(GPtrArray *cases, const Exercise *search, const Scenario *scenario,
                     Problem *problem) {
    g_autoptr(Problem) given = problem_for_exercise(problem, search);
    Case *run = case_for_problem(scenario, given);
    run->has_budget = scenario_budget(scenario, search) != NULL;
    g_ptr_array_add(cases, run);
}

static void add_scenario(GPtrArray *cases, const Exercise *search, const Scenario *scenario,
                         int copies) {
    FOR_EACH (Problem, problem, scenario->earlier) {
        add_case(cases, search, scenario, problem);
    }

    guint count = scenario->problems->len;
    for (guint i = 0; i < (count == 1 ? (guint)copies : count); i++) {
        Problem *problem = g_ptr_array_index(scenario->problems, i % count);
        if (scenario_gives(scenario, search, problem)) {
            add_case(cases, search, scenario, problem);
        }
    }
}

/* Scenarios of one size are told apart by what they hold. */
static int compare_contents(const Scenario *left, const Scenario *right) {
    g_autofree char *left_text = problem_to_yaml(g_ptr_array_index(left->problems, 0));
    g_autofree char *right_text = problem_to_yaml(g_ptr_array_index(right->problems, 0));
    return strcmp(left_text, right_text);
}

/* Code may keep state, or stop the run. So that no mark depends on the scenarios' names, or on the
 * order in which they are given, files run from the smallest up. Families keep their own order. */
static int compare_scenarios(const void *left, const void *right) {
    const Scenario *a = *(Scenario *const *)left;
    const Scenario *b = *(Scenario *const *)right;
    if (rank_of(a) != rank_of(b)) {
        return rank_of(a) - rank_of(b);
    }
    if (scenario_is_generated(a) || scenario_is_generated(b)) {
        return scenario_is_generated(a) - scenario_is_generated(b);
    }

    int by_size = problem_compare_size(a->problems->pdata[0], b->problems->pdata[0]);
    return by_size != 0 ? by_size : compare_contents(a, b);
}

GPtrArray *cases_of_scenarios(const Exercise *search, const GPtrArray *scenarios, int copies) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    FOR_EACH (Scenario, scenario, scenarios) {
        if (scenario_runs(scenario, search)) {
            g_ptr_array_add(chosen, scenario);
        }
    }
    g_ptr_array_sort(chosen, compare_scenarios);

    GPtrArray *cases = cases_new();
    FOR_EACH (Scenario, scenario, chosen) {
        add_scenario(cases, search, scenario, copies);
    }
    return cases;
}
