/* Grades a whole class into a folder of results. */
#ifndef PIPELINE_BATCH_H
#define PIPELINE_BATCH_H

#include "pipeline/grade.h"
#include "pipeline/share.h"

typedef struct {
    Grading grading; /* Its jobs are submissions graded at once. */
    Shard shard;
    const GPtrArray *warnings;                               /* of text, for every report */
    void (*progress)(int done, int total, int seconds_left); /* or NULL; -1 while not yet known */
} Batch;

/* A row that cannot be graded is no error. A result that cannot be written is. */
bool batch_run(const Batch *batch, const Terms *terms, Outcome *outcome, GError **error);

/* What a submission can score in this run. */
int grading_max_score(const Grading *grading);

#endif
