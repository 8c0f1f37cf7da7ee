/* A search's case: one problem on a graph, and how its path and its visits were judged. */
#pragma once

#include "base/each.h"
#include "model/case.h"
#include "model/scenario.h"

typedef enum {
    ORDER_LEGAL,
    ORDER_NOT_ON_FRONTIER,
    ORDER_KEY_TOO_HIGH,
    ORDER_REPEATED,
    ORDER_PAST_GOAL,
    ORDER_GOAL_TOO_SOON, /* A path came back while the goal was not a legal next visit. */
    ORDER_STOPPED_EARLY,
    ORDER_NOT_PINNED,
    ORDER_RECURSES,
    ORDER_DOES_NOT_RECURSE
} OrderFault;

typedef struct {
    OrderFault order;
    int order_step; /* the first illegal visit, from 0; the count of visits if the end is wrong */
    int stray_node; /* that a traversal missed, or visited though it cannot be reached */
    int path_step;  /* the index of the first wrong node in the path */
    double cost;    /* of the path; or its edges, where the fewest are promised */
    double allowed; /* the most that optimality allows */
} Verdict;

/* Its trace's answer is the path, which is empty for NO_PATH. */
typedef struct {
    Case base;
    const Scenario *scenario; /* NULL for a case made by shrinking */
    Problem *problem;
    Problem *earlier; /* It goes wrong only after a call on this; or NULL. */
    Verdict verdict;
} SearchCase;

static inline SearchCase *search_case(const Case *run) {
    return (SearchCase *)run;
}

static inline Problem *problem_of(const Case *run) {
    return search_case(run)->problem;
}

static inline Verdict *verdict_of(const Case *run) {
    return &search_case(run)->verdict;
}

/* By the graph's costs, for any search. NAN unless a real path from start to goal came back. */
static inline double case_path_cost(const Case *run) {
    const GArray *path = run->trace->answer;
    if (path->len == 0 || run->symptoms[CRITERION_COMPLETENESS] != NULL) {
        return NAN;
    }

    double cost = 0;
    for (int i = 1; i < ints_count(path); i++) {
        cost += graph_step_cost(problem_of(run)->graph, ints_at(path, i - 1), ints_at(path, i));
    }
    return cost;
}

/* It returned a path, and never called graph_visit on the way. */
static inline bool case_is_silent(const Case *run) {
    return case_returned(run) && run->trace->visits->len == 0 && run->trace->answer->len > 1;
}
