/* grade/ is the pipeline: a submission comes in, and a Result goes out. Start here.
 *
 * grade.c gives each exercise a thread. exercise.c builds it, runs its cases, and takes it through
 * steps.h. mark/ then marks the evidence, and reuse.h spares what has not changed. */
#pragma once

#include "run/grading.h"

/* A failure of ours in one exercise is that exercise's status. Only one that stops the whole run
 * is an error. */
Result *grade_submission(const Grading *grading, const Submission *submission, GError **error);

/* The same, but what still holds of an earlier result, which may be NULL, is taken from that. */
Result *grade_again(const Grading *grading, const Submission *submission, Result *earlier,
                    GError **error);

/* Without file confinement, student code could read the course. Refuses where that matters, and
 * otherwise adds a warning for each missing layer. `submission` is NULL for a whole class.
 * It also settles whether a whole program may write files. */
bool confinement_check(Sandbox *sandbox, const Course *course, const char *submission,
                       bool unconfined, GPtrArray *warnings, GError **error);

/* Fills in the result's quiz. It runs no code. */
void quiz_mark(Result *result, const Submission *submission);
