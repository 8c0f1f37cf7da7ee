/* Replays visits under a deliberately wrong rule: a model of one classic mistake. If a program's
 * visits are legal under that rule on every case, it very likely makes that mistake.
 *
 * Where a mistake leaves a key open (which of two parallel edges came first, whether an old entry
 * is still queued), the key is a range. This takes O(V^2), and is for small cases. */
#pragma once

#include "model/case.h"

typedef enum {
    KEY_OWN, /* the search's right key */
    KEY_EDGES,
    KEY_LATEST_OFFER,
    KEY_FIRST_OFFER, /* a stack whose nodes are marked when pushed */
    KEY_G,
    KEY_H,
    KEY_G_PLUS_H,
    KEY_NODE_NUMBER,
    KEY_ANY
} KeyRule;

typedef enum { ROUTE_CHEAPEST, ROUTE_FIRST, ROUTE_LAST, ROUTE_CHEAPEST_KEY_FIRST } RouteRule;

typedef enum {
    ARCS_ALL,
    ARCS_NOT_FREE,
    ARCS_FIRST_OF_PARALLEL,
    ARCS_LAST_OF_PARALLEL,
    ARCS_BUT_FIRST,
    ARCS_BUT_LAST,
    ARCS_BOTH_WAYS
} ArcRule;

typedef enum {
    REPEAT_NEVER, /* but for reopening, where the rule allows it */
    REPEAT_START,
    REPEAT_STALE,
    REPEAT_CHEAPER,
    REPEAT_OFFERED
} RepeatRule;

typedef enum { STOP_AT_GOAL, STOP_AT_SIGHT, STOP_WHEN_EMPTY } StopRule;

/* All zero is the right rule. */
typedef struct {
    KeyRule key;
    RouteRule route;
    ArcRule arcs;
    RepeatRule repeat;
    StopRule stop;
    double extra_weight; /* The estimate counts 1 + this many times. */
    double infinity;     /* Routes that cost this much are not taken; 0 for no limit. */

    bool highest_first;
    bool estimate_of_parent;
    bool estimate_in_g;
    bool key_of_last_edge;
    bool unit_costs;
    bool whole_costs;
} Variant;

bool variant_fits(const Variant *variant, const Exercise *search, const Case *run);

/* The nodes that a textbook search pushes, in order, taking arcs forwards. NULL if a tie between
 * keys leaves that open. */
GArray *variant_pushes(const Exercise *search, const Problem *problem);
