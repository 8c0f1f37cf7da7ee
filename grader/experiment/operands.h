/* The values that a file names, such as "node", "edge.to" and "dist[node]". Edits are made of them.
 */
#pragma once

#include "experiment/outline.h"

typedef struct {
    Range range;
    const char *text; /* interned */
    CType type;
    const Name *function; /* in which it stands */
    bool is_whole;        /* No "[" or member follows it. */
    bool is_pure; /* It has no call and changes nothing, so it can be read or set anywhere. */
    bool is_index;
    bool is_const;
} Operand;

/* Of Operand: each that stands in a site, and each of its beginnings. */
GPtrArray *operands_of(const Outline *outline);

/* Of Operand, without repeats: the variables, and the pure operands of this function, that mean the
 * same at `place`. A variable has an empty range. */
GPtrArray *operands_at(const Outline *outline, const GPtrArray *operands, const Name *function,
                       int place);

/* Whether each variable in the range is the same one at `place`. */
bool range_can_move(const Outline *outline, Range range, int place);

static inline bool type_is(CType type, const char *base) {
    return type.depth == 0 && g_strcmp0(type.base, base) == 0;
}

static inline bool types_match(CType left, CType right) {
    return left.base == right.base && left.depth == right.depth;
}

/* Adds to `calls`, as text, ways to call the function with plain `values` of its own types. */
void calls_with(GPtrArray *calls, const Name *function, const GPtrArray *values);
