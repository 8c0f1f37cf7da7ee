/* Grades a whole class into a folder of results. */
#ifndef PIPELINE_BATCH_H
#define PIPELINE_BATCH_H

#include "pipeline/fill.h"
#include "pipeline/grade.h"
#include "pipeline/lateness.h"

typedef struct {
    Grading grading; /* Its jobs are submissions graded at once. */
    const Class *class;
    const char *out;
    const char *overrides; /* a file, or NULL */
    Deadline deadline;
    const Filling *filling;                                  /* or NULL */
    const GPtrArray *warnings;                               /* of text, for every report */
    void (*progress)(int done, int total, int seconds_left); /* or NULL; -1 while not yet known */
} Batch;

typedef struct {
    char *summary; /* the short form, for the terminal */
    int errors;    /* rows that we failed to grade */
    int unreadable;
} BatchOutcome;

/* A row that cannot be graded is no error. A result that cannot be written is. */
bool batch_run(const Batch *batch, BatchOutcome *outcome, GError **error);

/* What a submission can score in this run. */
int grading_max_score(const Grading *grading);

#endif
