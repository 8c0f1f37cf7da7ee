/* Prices, as a course and the lessons state them. mark/ applies them. */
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
    SEVERITY_BROKEN, /* Only failures without a name are this. */
    SEVERITY_ANOTHER,
    SEVERITY_ALL
} Severity;

extern const char *const SEVERITY_NAMES[]; /* indexed by Severity; NULL-ended */

typedef struct {
    double amount;
    bool is_percentage; /* of the exercise; else it is points */
    int line;           /* in course.yaml, for one that the course sets */
} Price;

/* "50%" or "2", as course.yaml has it. */
char *price_text(Price price);
