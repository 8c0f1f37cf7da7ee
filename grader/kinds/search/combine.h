/* Finds the fewest mistakes that, together, account for a program's visits on every small case. */
#pragma once

#include "kinds/inquiry.h"
#include "kinds/search/mistakes.h"

typedef struct {
    const Mistake *mistakes[MOST_COMBINED];
    int count;
    bool is_elected;   /* No model fits every case, and this one comes nearest. */
    bool is_partial;   /* Some other mistake, which has no model, shows as well. */
    Unknowns unknowns; /* as the evidence has narrowed them */
} Combination;

Combination combination_find(const Exercise *search, const GPtrArray *evidence);

/* Whether the others alone cannot account for this case. */
bool combination_needs(const Combination *combination, int index, const Exercise *search,
                       const Case *run);

/* Whether the mistakes account for this case. */
bool combination_explains(const Combination *combination, const Exercise *search, const Case *run);
