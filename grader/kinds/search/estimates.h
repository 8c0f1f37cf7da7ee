/* What heuristics.c answers. A heuristic sees only the offset to the goal, so it is asked once
 * about each offset that a scenario has, however many queries there are. */
#pragma once

#include "kinds/solver.h"

typedef struct {
    Problem *offsets; /* a grid on which every offset occurs, with the estimates; or NULL */
    bool are_exact;   /* They are the grader's own, to the last bit. */
} Estimates;

/* Leaves `offsets` NULL, with no error, if the prepared heuristics.c gives no estimates. */
bool estimates_ask(Estimates *estimates, Solver *solver, const Exercise *heuristics,
                   const Scenario *scenario, Heuristic heuristic, GError **error);

/* One of that scenario's problems, under those estimates. */
Problem *estimates_apply(const Estimates *estimates, const Problem *problem);

void estimates_clear(Estimates *estimates);
