/* A result as a flat list of passes and failures, for the formats that know nothing of points. */
#ifndef REPORT_CHECKS_H
#define REPORT_CHECKS_H

#include "model/result.h"

typedef enum { OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_ERROR, OUTCOME_SKIPPED } Outcome;

typedef struct {
    const char *suite; /* an exercise, or "quiz" */
    char *name;        /* a criterion, or a question; never the student's text */
    Outcome outcome;
    char *message; /* safe text on one line; "" for a pass */
    char *detail;  /* safe text */
} Check;

GPtrArray *checks_of(const Result *result);

#endif
