/* Replays visits under a deliberately wrong rule: a model of one classic mistake, or of several. If
 * a program's visits are legal under that rule on every case, it very likely makes those mistakes.
 *
 * Where a mistake leaves a key open (which of two parallel edges came first, whether an old entry
 * is still queued), the key is a range. This takes O(V^2), and is for small cases. */
#pragma once

#include "base/each.h"
#include "model/case.h"
#include "model/exercise.h"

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

typedef enum { STOP_AT_GOAL, STOP_AT_SIGHT, STOP_WHEN_EMPTY } StopRule;

/* The departures that are independent of each other. */
enum {
    REPEATS_START = 1U << 0U, /* when an edge leads back to it */
    REPEATS_START_AT_ONCE = 1U << 1U,
    REPEATS_STALE = 1U << 2U,
    REPEATS_CHEAPER = 1U << 3U,
    REPEATS_OFFERED = 1U << 4U,
    REPEATS_IDLY = 1U << 5U, /* A second visit is only reported, and expands nothing. */
    HIGHEST_FIRST = 1U << 6U,
    ESTIMATE_OF_PARENT = 1U << 7U,
    ESTIMATE_IN_G = 1U << 8U,
    KEY_OF_LAST_EDGE = 1U << 9U,
    UNIT_COSTS = 1U << 10U,
    WHOLE_COSTS = 1U << 11U,
    NEAR_KEYS_TIE = 1U << 12U,  /* within 1 */
    CLOSE_KEYS_TIE = 1U << 13U, /* within what a float rounds */
    ONE_ROUND_SHORT = 1U << 14U,
    OUTRUNS_FRONTIER = 1U << 15U,
    FORGETS_FRONTIER = 1U << 16U, /* Only the latest visit's neighbours wait. */
    ENDS_AT_STALE = 1U << 17U,
    LIMITS_G = 1U << 18U, /* Routes from some cost up are not taken. */
    LIMITS_KEY = 1U << 19U,
    WEIGHS_MORE = 1U << 20U, /* the estimate, by some factor */
    WEIGHS_LESS = 1U << 21U,
    SKIPS_GOAL = 1U << 22U,     /* Its edges are not followed. */
    REPORTS_PUSHES = 1U << 23U, /* The log holds the nodes as they were queued. */
    FORGETS_ROUTE = 1U << 24U   /* A route costs what its last edge does. */
};

/* All zero is the right rule. */
typedef struct {
    KeyRule key;
    RouteRule route;
    ArcRule arcs;
    StopRule stop;
    unsigned slips;
} Variant;

typedef struct {
    double low;
    double high;
} Range;

/* The numbers that a model leaves open. Each case that fits narrows them. */
typedef struct {
    Range factor; /* on the estimate */
    Range limit;
} Unknowns;

Unknowns variant_unknowns(Variant variant);

bool variant_has_unknowns(Variant variant);

/* Whether it keeps numbers in an int, so that huge ones may lead to anything. */
static inline bool variant_overflows(Variant variant) {
    return (variant.slips & (WHOLE_COSTS | NEAR_KEYS_TIE)) != 0;
}

/* Adds another's departures. Returns false if they do not go with these. */
bool variant_merge(Variant *variant, Variant other);

/* How many of the visits are legal; one more than all of them if the ending is legal too. */
int variant_legal_steps(Variant variant, Unknowns *unknowns, const Exercise *search,
                        const Case *run);

static inline bool variant_fits(Variant variant, Unknowns *unknowns, const Exercise *search,
                                const Case *run) {
    return variant_legal_steps(variant, unknowns, search, run) > ints_count(run->trace->visits);
}
