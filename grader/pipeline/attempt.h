/* One exercise of one submission, on its way through the pipeline. */
#ifndef PIPELINE_ATTEMPT_H
#define PIPELINE_ATTEMPT_H

#include "judge/diagnosis.h"
#include "pipeline/grade.h"
#include "run/build.h"
#include "run/runner.h"

typedef struct {
    const Grading *grading;
    const Workspace *workspace;
    ExerciseResult *result;
    ExerciseId id;
    Build build;
    Runner *runner;
    GPtrArray *cases; /* of Case: the ones that are scored */
} Attempt;

static inline Job attempt_job(const Attempt *attempt, Case *const *cases, int count) {
    return (Job){exercise_is_search(attempt->id) ? EXERCISE_NAMES[attempt->id] : "",
                 attempt->build.library, &attempt->grading->course->limits, cases, count};
}

/* cases.c. Lists cases in the order in which they run. */
GPtrArray *cases_of_scenarios(ExerciseId search, const GPtrArray *scenarios, int copies);
GPtrArray *cases_of_suite(const Exercise *exercise);

/* Runs and judges the cases natively, in as many children as it takes. */
bool attempt_run(Attempt *attempt, const GPtrArray *cases, GError **error);

/* Runs and judges cases in one child, until one of them ends it. Returns how many, or -1. */
int attempt_run_once(Attempt *attempt, Case *const *cases, int count, long *spent_ms,
                     GError **error);

/* How many of the cases, from the first on, may share a child: hidden ones get their own. */
int cases_sharing_child(Case *const *cases, int count);

/* memory.c. Runs the cases again under memcheck, and adds what it finds to their verdicts. */
bool attempt_check_memory(Attempt *attempt, Runner *memcheck, GError **error);

/* An unset value that our own code was the first to use has no line of the student's. This starts
 * a second valgrind, to place the case's fault where the value came from. */
void attempt_trace_origin(const Attempt *attempt, Case *run);

/* findings.c. Turns failed cases into findings, one for each cause and criterion. */
bool attempt_explain(Attempt *attempt, GError **error);

/* shrink.c. Returns the smallest case found that fails as the seeds do, or NULL. */
Case *attempt_shrink(Attempt *attempt, const Diagnosis *diagnosis, const GPtrArray *seeds,
                     Criterion criterion);

/* Gives the finding a place, if that is a line in one of the student's files. */
void finding_set_place(Finding *finding, const Submission *submission, const Place *place);

/* showings.c. Films the cases that are worth watching, and then the reference on the same ones. */
void attempt_film(const Attempt *attempt);
bool result_film_reference(Result *result, const Grading *grading, GError **error);

/* quiz.c */
void quiz_mark(Result *result, const Submission *submission);

#endif
