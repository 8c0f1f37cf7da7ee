/* A run, step by step, as the judge replayed it: all that a picture of it needs. */
#pragma once

#include "model/case.h"
#include "model/scenario.h"

typedef struct {
    int node;
    double key;
    double g;
} FrontierEntry;

/* How the visits should have gone, from the first wrong step on. */
typedef struct {
    GArray *legal;    /* of int: the student's legal visits, continued legally */
    GArray *frontier; /* of FrontierEntry, at the wrong step, lowest key first */
} Correction;

void correction_clear(Correction *correction);

/* A visit put this node on the frontier, or gave it a better route. */
typedef struct {
    int node;
    double g;
} Offer;

typedef struct {
    const Exercise *search;
    Case *run;
    GArray *offer_counts; /* of int, for each visit. A run that went round in circles is cut. */
    GArray *offers;       /* of Offer */
    int peak_frontier;
    int wrong_step; /* from 0; the count of visits if the ending is illegal; else -1 */
    double cost;    /* of the path; NAN unless it is a real one */
    Correction correction;
} Replay;

void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

/* One problem, with the student's run beside the reference's. Either may be NULL. */
typedef struct {
    const Exercise *search;
    Problem *problem;
    const Scenario *scenario; /* NULL for a case made by shrinking */
    const char *finding;      /* the id of the finding that it is the example of, or NULL */
    Replay *own;
    Replay *reference;
} ReplayPair;

GPtrArray *replay_pairs_new(void);
ReplayPair *replay_pairs_add(GPtrArray *pairs, const Exercise *search, const Scenario *scenario,
                             Problem *problem);
