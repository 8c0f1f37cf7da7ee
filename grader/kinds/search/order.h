/* The judging rule: could the textbook algorithm have made these visits, under some tie-breaking
 * and some order of neighbours?
 *
 * The frontier starts as {start}. Visiting a node offers each neighbour a route. A visit is legal
 * when the node is on the frontier and no frontier node has a smaller key. model/rule.h has the
 * keys, and docs/judging.md the whole rule. A check takes O(E log V). */
#pragma once

#include "kinds/search/case.h"
#include "kinds/search/replay.h"
#include "model/result.h"

typedef struct {
    OrderFault fault;
    int step;          /* of the fault; the count of visits when it is the ending */
    double goal_cost;  /* g(goal), once the legal visits are continued legally */
    double excess;     /* by how much the key was too high, where that is the fault */
    double least_key;  /* on the frontier at that moment */
    int longest_chain; /* of visits, each offered last by the one before: the depth of a dive */
    bool any_lowered;  /* Before the fault, some waiting node was offered a cheaper route. */
    bool lowered_was_visited; /* And one was then visited, which leaves a stale entry. */
    bool passed_lowered;      /* The fault passed over such a node. */
    bool frontier_empty;      /* at the fault */
} OrderCheck;

/* The goal's own visit may be left out by a search that returns a path. */
OrderCheck order_check(const Rule *rule, const Problem *problem, const GArray *visits,
                       bool returned_path);

/* The most nodes that were waiting at once, whether or not the visits are legal. */
int order_peak_frontier(const Rule *rule, const Problem *problem, const GArray *visits);

/* What should have happened after the first `legal_steps` visits. */
Correction order_correct(const Rule *rule, const Problem *problem, const GArray *visits,
                         int legal_steps);

/* The same for a judged case. It is empty unless the case returned after an illegal step. */
Correction order_correction_of(const Exercise *search, const Case *run);

/* Replays a judged case for a picture, and carries on past an illegal step. */
Replay *order_replay(const Exercise *search, Case *run);
