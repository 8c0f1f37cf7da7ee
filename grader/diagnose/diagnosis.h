/* Names the mistake behind a search's failures. A mistake is named only if it accounts for what
 * the code did on every small case, right or wrong: a wrong name is worse than a plain finding. */
#pragma once

#include "model/case.h"

/* What else a mistake in the order of visits can cause. */
enum { SPOILS_PATHS = 1, RUNS_AWAY = 2, INVENTS_EDGES = 4, USES_ESTIMATES = 8 };

typedef struct {
    const char *order; /* the id of the mistake in the visits, or NULL */
    unsigned effects;
    const char *path;   /* the id of the mistake in building the path, or NULL */
    const char *parent; /* the id of the mistake in the parent links, or NULL */
    bool start_is_goal; /* Only that case is mishandled. */
    bool state_survives;
} Diagnosis;

/* `cases` are judged; those that were not run are passed over. */
Diagnosis diagnose(const Exercise *search, const GPtrArray *cases);

/* The id for a case's failure under one criterion: a mistake's if one explains it, else plain. */
const char *diagnosis_name(const Diagnosis *diagnosis, const Case *run, Criterion criterion);

/* The parts of diagnose. `evidence` holds the small cases that were run. */
void diagnose_order(const Exercise *search, const GPtrArray *evidence, Diagnosis *diagnosis);
const char *diagnose_path(const GPtrArray *evidence);
const char *diagnose_parents(const GPtrArray *evidence);
