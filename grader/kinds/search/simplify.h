/* Smaller and plainer versions of a problem, for shrinking a counterexample. */
#pragma once

#include "model/problem.h"

/* A counterexample of this many nodes can be followed by hand. A larger grid may become a graph. */
enum { SMALL_ENOUGH_NODES = 6 };

typedef enum {
    SIMPLIFY_NODES,
    SIMPLIFY_ARCS,
    SIMPLIFY_NUMBERS,
    SIMPLIFY_STAGE_COUNT
} SimplifyStage;

/* Each result is strictly simpler, so shrinking ends; the boldest come first. Estimates that were
 * consistent stay so, and a start that was not the goal does not become it. */
GPtrArray *simplify(const Problem *problem, SimplifyStage stage);

/* The parts of simplify. */
void simplify_grid(const Problem *problem, SimplifyStage stage, GPtrArray *simpler);

/* Past this many nodes, only whole chunks are cut. */
enum { SIMPLIFY_ONE_BY_ONE_NODES = 64 };
