#include "kinds/search/verdict.h"

#include "base/each.h"
#include "kinds/search/order.h"

/* Shorter chains can be walked by a recursion that visits each node before it calls itself. */
enum { CHAIN_THAT_SHOWS_RECURSION = 5, DEPTHS_THAT_SHOW_RECURSION = 3 };

static const char *const ORDER_IDS[] = {
    [ORDER_LEGAL] = NULL,
    [ORDER_NOT_ON_FRONTIER] = "visit-not-on-frontier",
    [ORDER_KEY_TOO_HIGH] = "visit-out-of-order",
    [ORDER_REPEATED] = "visit-repeated",
    [ORDER_PAST_GOAL] = "visit-after-goal",
    [ORDER_GOAL_TOO_SOON] = "goal-taken-too-soon",
    [ORDER_STOPPED_EARLY] = "stopped-too-soon",
    [ORDER_NOT_PINNED] = "order-not-as-expected",
    [ORDER_RECURSES] = "dfs-recurses",
    [ORDER_DOES_NOT_RECURSE] = "dfs-does-not-recurse",

};

int path_first_misstep(const Graph *graph, const int *nodes, int length) {
    for (int i = 0; i < length; i++) {
        if (!graph_has_node(graph, nodes[i]) ||
            (i > 0 && !graph_has_arc(graph, nodes[i - 1], nodes[i]))) {
            return i;
        }
    }
    return -1;
}

static const char *judge_path(Case *run) {
    const Problem *problem = problem_of(run);
    const GArray *path = run->trace->answer;
    int length = ints_count(path);
    if (run->trace->path_state != PATH_READ) {
        return run->trace->path_state == PATH_NOT_FROM_MALLOC ? "path-not-from-malloc"
                                                              : "path-length-wrong";
    }
    if (length == 0) {
        return problem->solvable ? "path-not-found" : NULL;
    }

    int step = path_first_misstep(problem->graph, &g_array_index(path, int, 0), length);
    verdict_of(run)->path_step = step;
    if (step >= 0 && graph_has_node(problem->graph, ints_at(path, step)) &&
        graph_is_wall(problem->graph, ints_at(path, step))) {
        return "path-through-wall";
    }
    if (!problem->solvable) {
        return "path-where-none-exists";
    }
    if (step >= 0) {
        return "path-leaves-the-edges";
    }
    if (ints_at(path, 0) != problem->start) {
        return "path-starts-elsewhere";
    }
    return ints_at(path, length - 1) != problem->goal ? "path-ends-elsewhere" : NULL;
}

/* A traversal must visit every node that can be reached, and no other. */
static const char *judge_coverage(Case *run) {
    const Graph *graph = problem_of(run)->graph;
    const GArray *visits = run->trace->visits;
    g_autofree double *costs = graph_costs_from(graph, problem_of(run)->start);
    g_autofree bool *visited = g_new0(bool, (gsize)graph->node_count);
    for (int step = 0; step < ints_count(visits); step++) {
        visited[ints_at(visits, step)] = true;
    }

    for (int node = 0; node < graph->node_count; node++) {
        if (visited[node] == (bool)isinf(costs[node])) {
            verdict_of(run)->stray_node = node;
            return visited[node] ? "unreachable-node-visited" : "node-not-visited";
        }
    }
    return NULL;
}

static const char *judge_budget(const Exercise *search, const Case *run) {
    const Budget *budget = search_case(run)->scenario != NULL
                               ? scenario_budget(search_case(run)->scenario, search)
                               : NULL;
    if (budget == NULL || search->points[CRITERION_EFFICIENCY] == 0) {
        return NULL;
    }

    if (budget->nodes > 0 && run->trace->nodes_read > budget->nodes) {
        return "over-node-budget";
    }
    return budget->bytes > 0 && run->trace->peak_bytes > budget->bytes ? "over-byte-budget" : NULL;
}

/* How many calls deep a recursion would have had to go. */
static int depth_needed(const Rule *rule, const Case *run, const OrderCheck *check) {
    return rule->ordering == ORDERING_DEPTH_FIRST ? check->longest_chain
                                                  : ints_count(run->trace->answer);
}

static const char *judge_cost(const Rule *rule, Case *run, const OrderCheck *check) {
    const Problem *problem = problem_of(run);
    Verdict *verdict = verdict_of(run);
    if (!problem->solvable) {
        return NULL;
    }

    if (rule->cost == COST_FEWEST_EDGES) {
        verdict->cost = ints_count(run->trace->answer) - 1;
        verdict->allowed = problem->fewest_edges;
    } else {
        verdict->cost = case_path_cost(run);
        verdict->allowed = problem->least_cost * (1 + rule->slack);
    }
    if (rule_uses_estimates(rule) && !problem->consistent) {
        verdict->allowed = fmax(verdict->allowed, check->goal_cost);
    }

    /* With no order to follow, the most that bad estimates can mislead a search by. */
    if (rule->ordering == ORDERING_ANY && rule->cost == COST_LEAST && !problem->consistent) {
        verdict->allowed += problem_overestimate(problem) * (1 + rule->slack);
    }

    /* Costs that cancel leave a rounding error that is large beside their sum. */
    bool is_rounding = problem->graph->has_negative_cost && verdict->cost - verdict->allowed < 1e-9;
    if (is_rounding || !clearly_less(verdict->allowed, verdict->cost)) {
        return NULL;
    }
    return rule->slack > 0 ? "path-too-dear" : "path-not-shortest";
}

static int count_before_goal(const GArray *visits, int goal) {
    int count = ints_count(visits);
    return count - (count > 0 && ints_at(visits, count - 1) == goal);
}

/* The first step that differs from the pinned order, or -1. */
static int first_unpinned(const GArray *pinned, const GArray *visits, int goal) {
    int pinned_count = count_before_goal(pinned, goal);
    int count = count_before_goal(visits, goal);
    for (int step = 0; step < MIN(count, pinned_count); step++) {
        if (ints_at(pinned, step) != ints_at(visits, step)) {
            return step;
        }
    }
    return count == pinned_count ? -1 : MIN(count, pinned_count);
}

static void judge_order(const Exercise *search, Case *run, const OrderCheck *check) {
    const Trace *trace = run->trace;
    const GArray *pinned = search_case(run)->scenario != NULL
                               ? scenario_pinned(search_case(run)->scenario, search)
                               : NULL;
    int unpinned =
        pinned != NULL ? first_unpinned(pinned, trace->visits, problem_of(run)->goal) : -1;
    Verdict *verdict = verdict_of(run);

    verdict->order = check->fault;
    verdict->order_step = check->step;
    if (verdict->order != ORDER_LEGAL) {
        return;
    }

    if (unpinned >= 0) {
        verdict->order = ORDER_NOT_PINNED;
        verdict->order_step = unpinned;
    } else if (search->rule.recursion == RECURSION_FORBIDDEN && trace->recursed) {
        verdict->order = ORDER_RECURSES;
    } else if (search->rule.recursion == RECURSION_REQUIRED && !trace->recursed &&
               trace->stack_depths < DEPTHS_THAT_SHOW_RECURSION &&
               depth_needed(&search->rule, run, check) >= CHAIN_THAT_SHOWS_RECURSION) {
        verdict->order = ORDER_DOES_NOT_RECURSE;
    }
}

void search_judge(const Exercise *search, Case *run) {
    *verdict_of(run) = (Verdict){.path_step = -1};
    if (!case_returned(run)) {
        return;
    }

    const Trace *trace = run->trace;
    const char **symptoms = run->symptoms;
    bool returned_path = trace->answer->len > 0 || trace->path_state != PATH_READ;
    OrderCheck check = order_check(&search->rule, problem_of(run), trace->visits, returned_path);
    judge_order(search, run, &check);
    symptoms[CRITERION_ORDER] = ORDER_IDS[verdict_of(run)->order];

    symptoms[CRITERION_COMPLETENESS] = search->has_goal ? judge_path(run) : judge_coverage(run);
    symptoms[CRITERION_EFFICIENCY] = judge_budget(search, run);
    if (!exercise_has_criterion(search, CRITERION_OPTIMALITY)) {
        return;
    }
    if (symptoms[CRITERION_COMPLETENESS] != NULL) {
        symptoms[CRITERION_OPTIMALITY] = symptoms[CRITERION_COMPLETENESS];
    } else {
        symptoms[CRITERION_OPTIMALITY] = judge_cost(&search->rule, run, &check);
    }
}
