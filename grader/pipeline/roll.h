/* A class's rows, from the choice of what to grade to the files that describe the class. In
 * between, `batch` grades the rows, or `merge` takes them from shares. */
#ifndef PIPELINE_ROLL_H
#define PIPELINE_ROLL_H

#include "pipeline/fill.h"
#include "pipeline/lateness.h"
#include "pipeline/store.h"

typedef struct {
    const Course *course;
    int max_score;
    const Class *class;
    const char *out;
    const char *overrides;           /* a file, or NULL */
    const char *overrides_of_shares; /* or NULL */
    Deadline deadline;
    const Filling *filling; /* or NULL */
} Terms;

typedef struct {
    Terms terms;
    Store *store;
    GPtrArray *rows;
    GPtrArray *remarks;
    char *overrides_path; /* NULL if there is none */
    GPtrArray *overrides;
} Roll;

/* Opens the folder of results, and chooses each student's attempt. */
Roll *roll_open(const Terms *terms, GError **error);
void roll_free(Roll *roll);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roll, roll_free)

typedef struct {
    char *summary; /* the short form, for the terminal */
    int errors;    /* rows that we failed to grade */
    int unreadable;
} Outcome;

/* Settles each score of record, and writes the class's files. */
bool roll_finish(Roll *roll, Outcome *outcome, GError **error);

#endif
