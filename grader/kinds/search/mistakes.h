/* The classic mistakes that show in the order of visits, as data. */
#pragma once

#include "kinds/search/variant.h"

/* The shapes of rule in which a mistake can be made. */
enum {
    BREADTH = 1,
    STACK = 2, /* depth-first, where the code may keep a stack of its own */
    RECURSIVE = 4,
    G_ONLY = 8,
    H_ONLY = 16,
    G_AND_H = 32,
    DEPTH = STACK | RECURSIVE,
    BY_COST = G_ONLY | G_AND_H,
    BY_KEY = BY_COST | H_ONLY,
    ALL = BREADTH | DEPTH | BY_KEY
};

/* What else a mistake can cause, or says. */
enum {
    SPOILS_PATHS = 1,
    RUNS_AWAY = 2,
    INVENTS_EDGES = 4,
    USES_ESTIMATES = 8,
    IS_RIVAL = 16, /* Its rule is that of another algorithm. */
    IS_LOOSE = 32  /* Its test would let another algorithm's order pass. */
};

/* With fewer cases than this, too many rules fit by chance. */
enum { LEAST_EVIDENCE = 20 };

/* The id of a rival that has no name of its own. */
#define ANOTHER_ALGORITHM "another-algorithm"

/* A mistake's model, and the cases that it is to account for. */
typedef struct {
    const Exercise *search;
    const GPtrArray *cases;
    Variant variant;
} Candidate;

/* Alone, a mistake fits if its test of the whole evidence holds, or its test of each case, or else
 * its model. Only those that have a model can be combined. */
typedef struct {
    const char *id;
    unsigned shapes;
    unsigned effects;
    Variant variant;
    bool (*fits)(Candidate candidate);
    bool (*fits_each)(const Exercise *search, const Case *run);
} Mistake;

/* The narrow ones come before those that many programs would fit. The last has no id. */
extern const Mistake MISTAKES[];

bool mistake_fits_alone(const Mistake *mistake, const Exercise *search, const GPtrArray *cases);

/* Visits that were logged before a crash or a limit count too. */
bool order_is_wrong(const Exercise *search, const Case *run);

/* The algorithm whose order a rival has, for a sentence. */
const char *rival_title(const Mistake *rival);

/* Whether some node is visited again while the one before it still has a new neighbour. Code that
 * repeats only at a dead end does mark its nodes. */
bool repeats_without_need(const GPtrArray *cases);
