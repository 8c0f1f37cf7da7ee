#include "judge/verdict.h"

#include "judge/order.h"
#include "model/presets.h"

/* Shorter chains can be walked by a recursion that visits each node before it calls itself. */
enum { CHAIN_THAT_SHOWS_RECURSION = 5, DEPTHS_THAT_SHOW_RECURSION = 3 };

static const char *const ENDING_IDS[END_COUNT] = {
    [END_TEST_FAILED] = "test-failed",
    [END_CRASH] = "crash",
    [END_EXIT] = "exit-called",
    [END_ASSERTION] = "assertion-failed",
    [END_BAD_ARGUMENT] = "bad-argument",
    [END_PARENT_CYCLE] = "parent-cycle",
    [END_ENDLESS] = "endless-loop",
    [END_MEMORY_LIMIT] = "memory-limit",
    [END_STACK_LIMIT] = "stack-overflow",
    [END_ARRAY_OVERRUN] = "array-overrun",
    [END_INVALID_FREE] = "invalid-free",
    [END_NOT_LOADED] = "link-error",
    [END_CPU_LIMIT] = "time-limit",
    [END_WALL_LIMIT] = "wall-time-limit",
    [END_EXERCISE_LIMIT] = "exercise-time-limit",
    [END_TAMPERED] = "log-overwritten",
};

static const char *const ORDER_IDS[] = {
    [ORDER_LEGAL] = NULL,
    [ORDER_NOT_ON_FRONTIER] = "visit-not-on-frontier",
    [ORDER_KEY_TOO_HIGH] = "visit-out-of-order",
    [ORDER_REPEATED] = "visit-repeated",
    [ORDER_PAST_GOAL] = "visit-after-goal",
    [ORDER_GOAL_TOO_SOON] = "goal-taken-too-soon",
    [ORDER_STOPPED_EARLY] = "stopped-too-soon",
    [ORDER_NOT_PINNED] = "order-not-as-expected",

};

const char *verdict_fault_id(FaultKind kind) {
    static const char *const ids[FAULT_COUNT] = {
        [FAULT_UNINITIALISED] = "uninitialised-read", [FAULT_USE_AFTER_FREE] = "use-after-free",
        [FAULT_HEAP_OVERRUN] = "heap-overrun",        [FAULT_INVALID_FREE] = "invalid-free",
        [FAULT_INVALID_ACCESS] = "invalid-access",    [FAULT_LEAK] = "memory-leak",
        [FAULT_DIFFERS] = "differs-under-valgrind",   [FAULT_OVERLAP] = "overlapping-copy",
    };
    return ids[kind];
}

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
    const Problem *problem = run->problem;
    const GArray *path = run->trace->path;
    int length = ints_count(path);
    if (run->trace->path_state != PATH_READ) {
        return run->trace->path_state == PATH_NOT_FROM_MALLOC ? "path-not-from-malloc"
                                                              : "path-length-wrong";
    }
    if (length == 0) {
        return problem->solvable ? "path-not-found" : NULL;
    }

    int step = path_first_misstep(problem->graph, &g_array_index(path, int, 0), length);
    run->verdict.path_step = step;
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

static const char *judge_cost(const Rule *rule, Case *run, const OrderCheck *check) {
    const Problem *problem = run->problem;
    Verdict *verdict = &run->verdict;
    if (!problem->solvable) {
        return NULL;
    }

    if (rule->cost == COST_FEWEST_EDGES) {
        verdict->cost = ints_count(run->trace->path) - 1;
        verdict->allowed = problem->fewest_edges;
    } else {
        verdict->cost = case_path_cost(run);
        verdict->allowed = problem->least_cost;
    }
    if (rule_uses_estimates(rule) && !problem->consistent) {
        verdict->allowed = fmax(verdict->allowed, check->goal_cost);
    }

    return clearly_less(verdict->allowed, verdict->cost) ? "path-not-shortest" : NULL;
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
    const GArray *pinned = run->scenario != NULL ? scenario_pinned(run->scenario, search) : NULL;
    int unpinned = pinned != NULL ? first_unpinned(pinned, trace->visits, run->problem->goal) : -1;
    Verdict *verdict = &run->verdict;

    verdict->order = check->fault;
    verdict->order_step = check->step;
    verdict->peak_frontier = check->peak_frontier;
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
               check->longest_chain >= CHAIN_THAT_SHOWS_RECURSION) {
        verdict->order = ORDER_DOES_NOT_RECURSE;
    }
}

static void judge_search(const Exercise *search, Case *run) {
    const Trace *trace = run->trace;
    const char **symptoms = run->verdict.symptoms;
    bool returned_path = trace->path->len > 0 || trace->path_state != PATH_READ;
    OrderCheck check = order_check(&search->rule, run->problem, trace->visits, returned_path);
    judge_order(search, run, &check);
    if (run->verdict.order > ORDER_NOT_PINNED) {
        symptoms[CRITERION_ORDER] = presets_recursion_finding(search->rule.recursion);
    } else {
        symptoms[CRITERION_ORDER] = ORDER_IDS[run->verdict.order];
    }

    symptoms[CRITERION_COMPLETENESS] = judge_path(run);
    if (!exercise_has_criterion(search, CRITERION_OPTIMALITY)) {
        return;
    }
    if (symptoms[CRITERION_COMPLETENESS] != NULL) {
        symptoms[CRITERION_OPTIMALITY] = symptoms[CRITERION_COMPLETENESS];
    } else {
        symptoms[CRITERION_OPTIMALITY] = judge_cost(&search->rule, run, &check);
    }
}

static void fail_all_but_memory(const Exercise *exercise, Case *run, const char *id) {
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if (criterion != CRITERION_MEMORY &&
            exercise_has_criterion(exercise, (Criterion)criterion)) {
            run->verdict.symptoms[criterion] = id;
        }
    }
}

void verdict_not_run(const Exercise *exercise, Case *run) {
    fail_all_but_memory(exercise, run, "not-run");
}

void verdict_judge_memory(Case *run) {
    const Trace *trace = run->trace;
    const char **symptom = &run->verdict.symptoms[CRITERION_MEMORY];
    if (trace->ending == END_ARRAY_OVERRUN || trace->ending == END_INVALID_FREE) {
        *symptom = ENDING_IDS[trace->ending];
    } else if (trace->access.kind != FAULT_NONE) {
        *symptom = verdict_fault_id(trace->access.kind);
    } else {
        *symptom = verdict_fault_id(trace->leak.kind);
    }
}

void verdict_judge(const Exercise *exercise, Case *run) {
    run->verdict = (Verdict){.path_step = -1};
    if (run->trace->ending != END_RETURNED) {
        fail_all_but_memory(exercise, run, ENDING_IDS[run->trace->ending]);
    } else if (run->problem != NULL) {
        judge_search(exercise, run);
    }
    verdict_judge_memory(run);
}
