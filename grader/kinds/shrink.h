/* Makes a failing case smaller, step by step, for as long as the student's code fails on it in the
 * same way. The case's type offers the steps. The budget counts runs, not time, so the result is
 * the same on every machine. */
#pragma once

#include "model/case.h"
#include "run/program.h"

#include <glib.h>
#include <stdbool.h>

typedef struct Shrinker Shrinker;

struct Shrinker {
    Program *program;

    /* Whether a case that has been run fails as is wanted. It may run others to find out. */
    bool (*fails_alike)(Shrinker *shrinker, Case *run);
    void *data;
    bool runs_by_itself; /* `fails_alike` is given cases that have not been run. */

    int cases_in_child;
    long size_in_child; /* A child's plan holds a copy of each case. */
    int cases_left;
    int children_left;
    long size_left;
    long spent_ms;
};

bool shrinker_has_budget(const Shrinker *shrinker);

/* Runs them in one child, and returns how many ran. One that is too slow to risk again ends the
 * budget, and does not count. */
int shrinker_run(Shrinker *shrinker, Case **cases, int count);

/* These return a new reference. The first of the cases that fails alike, or NULL. */
Case *shrinker_find(Shrinker *shrinker, const GPtrArray *cases);

/* A copy of the case, if it fails alike in a process of its own, whatever is left of the budget. */
Case *shrinker_confirm(Shrinker *shrinker, const Case *run);

/* The simplest case that it reaches from the seed. */
Case *shrink(Shrinker *shrinker, Case *seed);
