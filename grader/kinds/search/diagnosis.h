/* Names the mistakes behind a search's failures. They are named only if they account for what the
 * code did on every small case, right or wrong: a wrong name is worse than a plain finding. */
#pragma once

#include "kinds/search/combine.h"

typedef struct {
    const Exercise *search;
    Combination order;  /* the mistakes in the visits */
    const char *path;   /* the id of the mistake in building the path, or NULL */
    const char *parent; /* the id of the mistake in the parent links, or NULL */
    bool start_is_goal; /* That case is mishandled, for a reason of its own. */
} Diagnosis;

/* `cases` are judged; those that were not run are passed over. */
Diagnosis diagnose(const Exercise *search, const GPtrArray *cases);

/* For a case's failure under one criterion. There are no ids if it holds. */
Blame diagnosis_blame(const Diagnosis *diagnosis, const Case *run, Criterion criterion);

/* The mistake in the visits that has this id, or NULL. */
const Mistake *diagnosis_mistake(const Diagnosis *diagnosis, const char *id);

/* The id of the other algorithm whose rule the visits follow exactly, or NULL. */
const char *diagnosis_other_algorithm(const Diagnosis *diagnosis);

/* Whether the visits cannot be why the case's path is wrong. */
bool diagnosis_clears_visits(const Diagnosis *diagnosis, const Case *run);

/* The parts of diagnose. `evidence` holds the small cases that were run. */
const char *diagnose_path(const GPtrArray *evidence);
const char *diagnose_parents(const GPtrArray *evidence);
