/* What a search must obey: the order of its visits, and its promise on the path's cost. The judge,
 * the diagnoses, the wording and the pages all take the key from here. */
#pragma once

#include <stdbool.h>

typedef enum {
    ORDERING_BREADTH_FIRST,
    ORDERING_DEPTH_FIRST,
    ORDERING_BY_KEY,
    ORDERING_ANY
} Ordering;
typedef enum { RECURSION_FREE, RECURSION_REQUIRED, RECURSION_FORBIDDEN } Recursion;
typedef enum { COST_ANY, COST_FEWEST_EDGES, COST_LEAST } CostPromise;

typedef struct {
    Ordering ordering;
    double g_weight; /* ORDERING_BY_KEY only, here and for the next two */
    double h_weight;
    bool reopens;        /* A visited node may come again, after a cheaper route to it. */
    bool negative_costs; /* It is also given graphs that have them. */
    Recursion recursion;
    CostPromise cost;
    double slack; /* Under COST_LEAST, a path may cost 1 + this many times the least. */
} Rule;

static inline bool rule_uses_costs(const Rule *rule) {
    return rule->g_weight != 0;
}

static inline bool rule_uses_estimates(const Rule *rule) {
    return rule->h_weight != 0;
}

/* What one arc adds to g. Breadth-first order counts edges. */
static inline double rule_step(const Rule *rule, double cost) {
    return rule->ordering == ORDERING_BREADTH_FIRST ? 1 : cost;
}

/* The lowest key must be visited next. `time` counts the visits made before the node's latest
 * offer. */
static inline double rule_key(const Rule *rule, double g, double h, int time) {
    switch (rule->ordering) {
    case ORDERING_BREADTH_FIRST:
        return g;
    case ORDERING_DEPTH_FIRST:
        return -time;
    default:
        return rule->g_weight * g + rule->h_weight * h;
    }
}
