#include "model/case.h"

/* A test whose name ends in _at_scale counts as a graph of this size. */
enum { NODES_AT_SCALE = 10000, OPERATIONS_IN_A_NODE = 8 };

Case *case_for_problem(const Scenario *scenario, Problem *problem) {
    Case *run = g_atomic_rc_box_new0(Case);
    run->scenario = scenario;
    run->problem = problem_ref(problem);
    run->name = scenario != NULL ? scenario->name : NULL;
    return run;
}

Case *case_for_test(const Test *test) {
    Case *run = g_atomic_rc_box_new0(Case);
    run->name = test->name;
    run->test = test;
    return run;
}

Case *case_for_operations(GArray *operations) {
    Case *run = g_atomic_rc_box_new0(Case);
    run->operations = operations;
    return run;
}

void case_clear(void *data) {
    Case *run = data;
    g_clear_pointer(&run->problem, problem_unref);
    g_clear_pointer(&run->earlier, problem_unref);
    g_clear_pointer(&run->operations, g_array_unref);
    g_clear_pointer(&run->trace, trace_unref);
}

int case_node_count(const Case *run) {
    if (run->problem != NULL) {
        return run->problem->graph->node_count;
    }
    if (run->operations != NULL) {
        return (int)run->operations->len / OPERATIONS_IN_A_NODE;
    }
    return g_str_has_suffix(run->name, "_at_scale") ? NODES_AT_SCALE : 0;
}

bool case_is_wrong(const Case *run) {
    for (int criterion = 0; criterion < CRITERION_MEMORY; criterion++) {
        if (run->verdict.symptoms[criterion] != NULL) {
            return true;
        }
    }
    return false;
}

double case_path_cost(const Case *run) {
    const GArray *path = run->trace->path;
    double cost = path->len > 0 && run->verdict.symptoms[CRITERION_COMPLETENESS] == NULL ? 0 : NAN;
    for (int i = 1; !isnan(cost) && i < ints_count(path); i++) {
        cost += graph_step_cost(run->problem->graph, ints_at(path, i - 1), ints_at(path, i));
    }
    return cost;
}

bool case_counts_for_memory(const Exercise *exercise, const Case *run) {
    return run->trace != NULL &&
           (run->verdict.symptoms[exercise_first_criterion(exercise)] == NULL ||
            run->trace->access.kind != FAULT_NONE || run->trace->ending == END_ARRAY_OVERRUN ||
            run->trace->ending == END_INVALID_FREE);
}
