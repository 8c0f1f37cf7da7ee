/* class/ grades a whole class. Start here.
 *
 *     download ─▶ students ─▶ rows ─▶ Results ─▶ recorded scores ─▶ grades.csv, summary, upload
 *
 * An LMS's download comes in (lms/). Each student gets a row (row.h), whose Result is kept in the
 * folder of results (store.h). Lateness, overrides and marks by hand then give the score of record
 * (record.h). `merge`, `term` and `similar` work from such folders, and run no code. */
#pragma once

#include "class/share.h"
#include "grade/grade.h"
#include "submission/unpacker.h"

typedef struct {
    Grading grading; /* Its jobs are submissions graded at once. */
    const Unpacker *unpacker;
    Shard shard;
    const GPtrArray *warnings; /* of text, for every report */

} Batch;

/* A row that cannot be graded is no error. A result that cannot be written is. */
bool batch_run(const Batch *batch, const ClassSettings *settings, ClassTotals *totals,
               GError **error);

/* What a submission can score in this run, with the marks given by hand. */
int grading_max_score(const Grading *grading);
