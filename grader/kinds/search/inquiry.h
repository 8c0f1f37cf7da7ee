/* What is learnt of a search that fails, and the kind's part in explaining that. */
#pragma once

#include "kinds/search/diagnosis.h"
#include "kinds/solver.h"

typedef struct {
    Case *example; /* just above the limit; NULL if there is none */
    int most;      /* nodes in the graph, or on the frontier */
    bool is_of_frontier;
} SizeLimit;

typedef struct {
    Diagnosis mistakes;
    SizeLimit limit;
    unsigned shown_edges; /* those without which every failed case is passed */
    GHashTable
        *alone; /* If state survives: a case to its run in a process of its own. Else NULL. */
} SearchEvidence;

static inline SearchEvidence *evidence_of(const Inquiry *inquiry) {
    return inquiry->diagnosis;
}

#define STATE_MISTAKE "state-survives-between-calls"
#define NO_NODE_MISTAKE "index-minus-one"

/* inquiry.c */
bool search_diagnose(Inquiry *inquiry, GError **error);
Blame search_blame(Inquiry *inquiry, Case **run, Criterion criterion);

/* The id for the failures above the limit of size, or NULL. */
const char *size_limit_id(const SizeLimit *limit);

/* observe.c */
bool passes_alone(Program *program, Problem *problem);
unsigned edges_shown_by_change(const Inquiry *inquiry);
void search_observe(const Inquiry *inquiry, const Case *run, Outcome *outcome);
bool search_does_real_work(const Inquiry *inquiry);

/* size_limit.c */
SizeLimit size_limit_find(Program *program, const GPtrArray *cases);

/* examples.c */
Case *search_illustrate(Inquiry *inquiry, Group *group, Finding *finding);

/* shrink.c. The smallest case found that fails for the same cause as the seeds, or NULL. */
Case *search_shrink(Program *program, const Diagnosis *diagnosis, const GPtrArray *seeds,
                    Criterion criterion, const char *id);

/* The same for seeds that are right alone: it finds a call that, made first, spoils a later one. */
Case *search_shrink_calls(Program *program, const GPtrArray *seeds);

/* replays.c */
bool search_record(const Program *program, Solver *reference, GError **error);
