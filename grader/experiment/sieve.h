/* Finds which of many edits help, by running each on a few small cases. */
#pragma once

#include "experiment/edit.h"
#include "experiment/trial.h"

/* The criteria that a case fails, as a BIT for each. Efficiency is left out. */
unsigned case_faults(const Case *run);

/* What running these cost, where a small case is 1. */
long effort_of(Case *const *cases, int count);

typedef struct {
    const Program *program; /* whose cases are judged as the edits so far leave them */
    const char *file;
    const Outline *outline;
    GTree *edited;            /* the files that earlier edits have changed */
    const GPtrArray *targets; /* small failing cases, of which an edit must mend one */
    long *effort_left;        /* in runs of a small case */
} Sieve;

/* Returns the edits that mend a target and break no small case, borrowed, the best first. Those
 * that do not compile are removed from `edits`. NULL is an error of ours. */
GPtrArray *sieve_edits(const Sieve *sieve, GPtrArray *edits, GError **error);

/* For a right program: the edits that every case lets through, borrowed. It needs no targets. */
GPtrArray *sieve_harmless_edits(const Sieve *sieve, GPtrArray *edits, GError **error);
