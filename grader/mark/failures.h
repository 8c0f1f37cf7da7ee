/* Questions about the cases that failed. Each asks about some of them: those that are put down to
 * certain causes. */
#pragma once

#include "model/result.h"

/* A result, with or without its hidden cases. */
typedef struct {
    const ExerciseResult *result;
    bool with_hidden;
} Cases;

static inline bool cases_hold(Cases cases, const Outcome *outcome) {
    return cases.with_hidden || !outcome->is_hidden;
}

/* The ids of what the failures under these criteria are put down to, each once. A failure that
 * puts no points at stake is left out. Free only the array. */
GPtrArray *causes_under(Cases cases, unsigned criteria);

/* Under which criteria this case's failures are put down to the cause; or to any of several. */
unsigned criteria_of_cause(const Outcome *outcome, const char *id);
unsigned criteria_of_causes(const Outcome *outcome, const GPtrArray *ids);

/* How grave the wrong answers and visits with these causes are, by the cases alone. To fail one
 * more case never makes it less. */
Severity severity_of_failures(Cases cases, const GPtrArray *ids);
