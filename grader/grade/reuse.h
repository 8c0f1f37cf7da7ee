/* Spares an exercise a second run. Its result carries a fingerprint of all that it came from, so
 * it is reused only for the same code, course and grader. */
#pragma once

#include "run/grading.h"

/* A digest of the grader, the tools, and the course without its prices or quiz. */
char *grading_digest(const Grading *grading, GError **error);

/* Moves each result of `earlier` that still holds into the place of a blank one, under today's
 * prices. `earlier` may be NULL. Returns the blank ones that are left, borrowed. */
GPtrArray *reuse_results(const Grading *grading, const Submission *submission, Result *earlier,
                         Result *result);

/* Gives these freshly graded exercises their fingerprints. */
void reuse_add_fingerprints(const Grading *grading, const Submission *submission,
                            const GPtrArray *exercises);

/* The file in which --reuse keeps this submission's result; NULL if none may be kept. */
char *cache_path(const Grading *grading, const Submission *submission);

/* Keeps the result, and those exercises of `earlier` that it lacks. A failure only costs time. */
void cache_save(const char *path, const Result *result, const Result *earlier);
