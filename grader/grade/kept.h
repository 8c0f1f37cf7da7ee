/* Exercises' results, kept from one run to the next. Each is sealed with a digest of all that it
 * came from, so it is reused only for the same code, course and grader. */
#pragma once

#include "grade/grading.h"

typedef struct {
    const Grading *grading;
    const Submission *submission;
    char *setting; /* NULL when nothing is kept */
} Kept;

Kept kept_open(const Grading *grading, const Submission *submission);
void kept_clear(Kept *kept);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Kept, kept_clear)

/* Puts earlier results in the place of the result's blank ones. Returns the others, borrowed. */
GPtrArray *kept_fill(const Kept *kept, Result *result);

/* Keeps these of the result's exercises. One that cannot be kept is only graded again. */
void kept_save(const Kept *kept, const Result *result, const GPtrArray *exercises);
