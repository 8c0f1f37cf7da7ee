/* What a student's code did, as far as a mark depends on it. It holds no source, no edit and no
 * points. mark/ turns it into points, and nothing else does. */
#pragma once

#include "model/exercise.h"

/* Plain properties of an input, each of which makes it an edge case. Results store the numbers. */
typedef enum {
    EDGE_MANY_NODES, /* or many entries in a container */
    EDGE_MANY_ARCS,  /* for the nodes that it has */
    EDGE_LARGE_COSTS,
    EDGE_ZERO_COSTS,
    EDGE_FRACTIONS,
    EDGE_UNEVEN_ESTIMATES, /* They are not consistent. */
    EDGE_START_NOT_FIRST,  /* The start is not node 0; or it has a parent. */
    EDGE_TWO_CONTAINERS,
    EDGE_NO_PATH,
    EDGE_START_IS_GOAL,
    EDGE_EMPTIED, /* A container's last entry is taken. */
    EDGE_COUNT
} Edge;

#define EVERY_EDGE (BIT(EDGE_COUNT) - 1)

/* The most mistakes that are named for one failure. */
enum { MOST_COMBINED = 3 };

/* How one case went, and how many went just so. */
typedef struct {
    int count;
    double weight; /* of each */
    bool is_hidden;
    bool has_budget;

    bool is_ordinary; /* It is no edge case, so any solution must get it right. */
    unsigned edges;   /* a BIT for each Edge that it has */

    unsigned failed;    /* a BIT for each criterion */
    bool chose_wrongly; /* It took a node that the algorithm could not have taken then. */
    bool stopped_short; /* It chose rightly as far as it went, but gave up or got stuck. */

    /* The interned ids of the findings that each failure is put down to. NULL ends each list. */
    const char *causes[CRITERION_COUNT][MOST_COMBINED + 1];
} Outcome;

typedef struct {
    GPtrArray *outcomes; /* of Outcome. There are none if nothing failed. */

    /* The ids of the mistakes whose models reproduce what the code did on every small case. */
    GPtrArray *exact_names;
    const char *other_algorithm; /* the one of those that is the rule of another; or NULL */

    /* The id of the finding for code that did no real work, or was never run; else NULL. */
    const char *no_work;
} Evidence;

void evidence_init(Evidence *evidence);
void evidence_clear(Evidence *evidence);

/* Counts one more case. The outcome must have been zeroed before it was filled in. */
void evidence_add(Evidence *evidence, const Outcome *outcome);

/* As a Result stores it. Reading returns false if it is damaged. */
json_t *evidence_write(const Evidence *evidence);
bool evidence_read(Evidence *evidence, const json_t *object);

/* The criteria that are about a case's answer and visits, and not about what those took. */
#define LOGIC_CRITERIA (BIT(CRITERION_MEMORY) - 1)
