/* What a share of the points rides on: one problem from a file, or a family of them. */
#pragma once

#include "model/exercise.h"
#include "model/problem.h"

/* What one call may spend; 0 for any amount. */
typedef struct {
    int nodes; /* whose edges it reads */
    int bytes; /* of heap, at its peak */
} Budget;

typedef struct {
    char *name;
    char *about;
    char *file;             /* NULL for a generated family */
    GPtrArray *attachments; /* the paths of the map and the queries that it reads */
    bool hidden;
    bool teaching;        /* A report replays it, even when it passes. */
    GPtrArray *exercises; /* the names of those that run on it; empty for all */
    bool needs_estimates; /* Only searches that may take estimates run on it. */
    bool for_traversals;  /* It names only those, and so needs no goal. */
    GHashTable *budgets;  /* an exercise's name to its Budget */
    GPtrArray *problems;  /* of Problem */
    GPtrArray *earlier;   /* of Problem: calls to make first, in the same process */
    GHashTable *pinned;   /* an exercise's name to the visits that `expect` demands */
    int pinned_line;
} Scenario;

Scenario *scenario_new(const char *name);
void scenario_free(Scenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scenario, scenario_free)

GPtrArray *scenarios_new(void);

static inline bool scenario_is_generated(const Scenario *scenario) {
    return scenario->file == NULL;
}

/* Whether the exercise is given this one of the scenario's problems. */
bool scenario_gives(const Scenario *scenario, const Exercise *exercise, const Problem *problem);

/* The problem as the exercise sees it: a traversal's has no goal. Returns a new reference. */
Problem *problem_for_exercise(Problem *problem, const Exercise *exercise);

/* As problem_to_yaml. One with no goal also names its exercise, as such a scenario must. `earlier`
 * may be NULL. */
char *problem_as_scenario(const Problem *problem, const Problem *earlier, const Exercise *exercise);

/* NULL if it sets none. */
const Budget *scenario_budget(const Scenario *scenario, const Exercise *exercise);

/* NULL if the scenario pins no order for it. */
const GArray *scenario_pinned(const Scenario *scenario, const Exercise *search);
