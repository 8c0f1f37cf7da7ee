/* A result as a flat list of passes and failures, for the formats that know nothing of points. */
#pragma once

#include "model/result.h"

typedef enum { CHECKED_PASSED, CHECKED_FAILED, CHECKED_ERROR, CHECKED_SKIPPED } CheckStatus;

typedef struct {
    const char *suite; /* an exercise, or "quiz" */
    char *name;        /* a criterion, or a question; never the student's text */
    CheckStatus status;
    char *message; /* safe text on one line; "" for a pass */
    char *detail;  /* safe text */
} Check;

GPtrArray *checks_of(const Result *result);
