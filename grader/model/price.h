/* What a mistake costs under `scoring: rubric`. */
#pragma once

#include <stdbool.h>

typedef enum { SCORING_PROPORTIONAL, SCORING_ALL_OR_NOTHING, SCORING_RUBRIC } Scoring;

extern const char *const SCORING_NAMES[]; /* indexed by Scoring; NULL-ended */

/* The kinds of mistake, from the cheapest up. */
typedef enum {
    SEVERITY_VARIES, /* It depends on which cases fail. */
    SEVERITY_NONE,
    SEVERITY_BLEMISH,
    SEVERITY_EDGE,
    SEVERITY_HEART,
    SEVERITY_ANOTHER,
    SEVERITY_ALL
} Severity;

extern const char *const SEVERITY_NAMES[]; /* indexed by Severity; NULL-ended */

typedef struct {
    double amount;
    bool is_percentage; /* of the exercise; else it is points */
    int line;           /* in course.yaml, for one that the course sets */
} Price;

Price severity_price(Severity severity);

/* In whole points, out of `most`. What costs anything costs at least one. */
int price_points(Price price, int most);

/* "50%" or "2", as course.yaml has it. */
char *price_text(Price price);

/* What a finding costs unless the course has a price for its id. */
typedef struct {
    int points;
    const char *pool; /* Findings of one pool may share a cause, so only the dearest is charged. */
    bool is_fixed;    /* No price changes it. */
} Charge;
