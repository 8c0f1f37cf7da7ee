/* Grades one submission. */
#ifndef PIPELINE_GRADE_H
#define PIPELINE_GRADE_H

#include "model/result.h"
#include "model/submission.h"
#include "run/toolchain.h"

#define ONLY_QUIZ BIT(EXERCISE_COUNT)

typedef struct {
    const Course *course;
    const Toolchain *tools;
    unsigned only;              /* a BIT for each exercise, and ONLY_QUIZ; 0 for everything */
    const GPtrArray *scenarios; /* of Scenario, in place of the course's; or NULL */
    bool staff;                 /* Hidden scenarios and the quiz key are shown. */
    bool films;                 /* The result holds replays. */
    int jobs;                   /* how many exercises may use a processor at once */
    void (*progress)(int done, int total); /* or NULL */
} Grading;

/* A failure of ours in one exercise is that exercise's status. Only one that stops the whole run
 * is an error. */
Result *grade_submission(const Grading *grading, const Submission *submission, GError **error);

/* Without file confinement, student code could read the course. Refuses where that matters, and
 * otherwise adds a warning for each missing layer. `submission` is NULL for a whole class. */
bool confinement_check(const Sandbox *sandbox, const Course *course, const char *submission,
                       bool unconfined, GPtrArray *warnings, GError **error);

#endif
