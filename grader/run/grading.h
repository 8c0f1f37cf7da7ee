/* What to grade, and with what. */
#pragma once

#include "model/result.h"
#include "model/submission.h"
#include "run/toolchain.h"

/* `seconds_left` is -1 while it is not known. */
typedef void Progress(int done, int total, int seconds_left);

typedef struct {
    const Course *course;
    const Toolchain *tools;
    const GPtrArray *only;      /* exercises' names, and QUIZ_NAME; NULL for everything */
    const GPtrArray *scenarios; /* of Scenario, in place of the course's; or NULL */
    bool staff;                 /* Hidden scenarios and the quiz key are shown. */
    gboolean no_explain;        /* No line to change is looked for, and no variable is shown. */
    bool marks_mended;          /* Code whose lines to change are found is graded with them too. */
    bool tries_edits;           /* on code that passes, to learn how strong the cases are */
    bool replays;               /* The result holds replays. */
    const char *digest;         /* from grading_digest; without it no result is reused */
    const char *keep_in;        /* a folder for results that a later run can reuse; or NULL */
    int jobs;                   /* how many exercises may use a processor at once */
    int others;                 /* how many other submissions are graded beside this one */
    Progress *progress;         /* or NULL */
} Grading;
