/* run/ builds untrusted code and runs it, confined. Start here.
 *
 *     workspace ─▶ compile ─▶ link ─▶ Program ─▶ plan ─▶ runner ─▶ harness ─▶ log ─▶ traces
 *
 * A student's files and some cases come in, and each case goes out with its trace, judged. Every
 * process on the way is a child of sandbox.h. A failure of the machine is an error, and is never
 * put into a trace. */
#pragma once

#include "run/build.h"
#include "run/grading.h"
#include "run/runner.h"

/* One exercise of one submission: its built code, the cases that it ran on, and its result. */
typedef struct {
    const Grading *grading;
    const Workspace *workspace; /* with the exercise's own limits */
    ExerciseResult *result;
    const Exercise *exercise;
    Build build;
    Runner *runner;
    StepAllowance allowance;
    bool is_watched;
    bool is_trusted;       /* An answer that it returns is not judged. */
    bool shares_processes; /* even among a whole program's cases */
    struct Trial *watched; /* its build that shows lines and variables, once there is one */
    GPtrArray *cases;      /* of Case: the ones that are scored */
    GTree *edited;         /* texts in the place of some of the student's files; or NULL */
    GTree *mended;         /* the same, after the edits that were found for it; or NULL */
    GHashTable *examples;  /* each Finding to the Case that shows it */
    int probed_size;       /* of the largest case by which its growth was measured */
    double probed_steps;

    const Limits *limits; /* in the place of the exercise's; or NULL */

    /* NULL until they are known: see grade/course_faults.h. The reference adds those that it shows.
     */
    GPtrArray *course_faults;
    bool is_reference;
} Program;

Job program_job(const Program *program, Case *const *cases, int count);

/* Runs and judges the cases natively, in as many children as it takes. */
bool program_run(Program *program, const GPtrArray *cases, GError **error);

/* Runs and judges cases in one child, until one of them ends it. Returns how many, or -1. */
int program_run_once(Program *program, Case *const *cases, int count, long *spent_ms,
                     GError **error);

/* Runs and judges one case in a child of its own. Returns false if it could not. */
bool program_run_alone(Program *program, Case *run);

/* How many of the cases, from the first on, may share a child: hidden ones get their own. */
int cases_sharing_child(Case *const *cases, int count);

/* Whether a fault of this name is the course's. */
bool program_excuses(const Program *program, const char *name);

/* Whether only memcheck can tell its leaks: the course's own files leak, or it may keep pointers in
 * memory that it has mapped itself. */
bool program_leaves_leaks_to_memcheck(const Program *program);

/* Fills in the file and the line of a place in one of the case's traces. */
void program_locate(const Program *program, Case *run, Place *place);

/* The names of the student's files that it was built from, borrowed. */
static inline GPtrArray *program_files(const Program *program) {
    return submission_files_of(program->workspace->submission, program->exercise);
}
