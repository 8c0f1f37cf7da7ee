/* Exercises' results, kept from one run to the next. Each is sealed with a digest of all that it
 * came from, so it is reused only for the same code, course and grader. */
#pragma once

#include "model/result.h"
#include "model/submission.h"

typedef struct {
    const char *folder;
    const Submission *submission;
    bool with_replays;
    char *setting; /* a digest of the grader, its tools and the course; NULL when nothing is kept */
} Kept;

/* Makes the folder, if results can safely be kept there. */
bool kept_prepare_folder(const char *folder, const Course *course, const Submission *submission);

void kept_clear(Kept *kept);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Kept, kept_clear)

/* Puts earlier results in the place of the result's blank ones. Returns the others, borrowed. */
GPtrArray *kept_fill(const Kept *kept, Result *result);

/* Keeps these of the result's exercises. One that cannot be kept is only graded again. */
void kept_save(const Kept *kept, const Result *result, const GPtrArray *exercises);
