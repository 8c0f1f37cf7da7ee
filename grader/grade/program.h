/* One exercise of one submission: its built code, the cases that it ran on, and its result. */
#pragma once

#include "grade/grading.h"
#include "kinds/search/diagnosis.h"
#include "kinds/search/solver.h"
#include "run/link.h"
#include "run/runner.h"

typedef struct {
    const Grading *grading;
    const Workspace *workspace; /* with the exercise's own limits */
    ExerciseResult *result;
    const Exercise *exercise;
    Build build;
    Runner *runner;
    bool is_trusted;      /* An answer that it returns is not judged. */
    GPtrArray *cases;     /* of Case: the ones that are scored */
    GHashTable *examples; /* each Finding to the Case that shows it */
    double probed_steps;  /* on the largest case by which its growth was measured */
} Program;

/* cases.c */
Job program_job(const Program *program, Case *const *cases, int count);

/* These list cases in the order in which they run. */
GPtrArray *cases_of_scenarios(const Exercise *search, const GPtrArray *scenarios, int copies);
GPtrArray *cases_of_suite(const Exercise *exercise);

/* Runs and judges the cases natively, in as many children as it takes. */
bool program_run(Program *program, const GPtrArray *cases, GError **error);

/* Runs and judges cases in one child, until one of them ends it. Returns how many, or -1. */
int program_run_once(Program *program, Case *const *cases, int count, long *spent_ms,
                     GError **error);

/* Runs and judges one case in a child of its own. Returns false if it could not. */
bool program_run_alone(Program *program, Case *run);

/* How many of the cases, from the first on, may share a child: hidden ones get their own. */
int cases_sharing_child(Case *const *cases, int count);

/* memory.c. Runs the cases again under memcheck, and adds what it finds to their verdicts. */
bool program_check_memory(Program *program, Runner *memcheck, GError **error);

/* An unset value that our own code was the first to use has no line of the student's. This starts
 * a second valgrind, to place the case's fault where the value came from. */
void program_trace_origin(const Program *program, Case *run);

/* findings.c. Turns failed cases into findings, one for each cause and criterion. */
bool program_explain(Program *program, GError **error);

/* shrink.c. Returns the smallest case found that fails for the same cause as the seeds, or NULL. */
Case *program_shrink(Program *program, const Diagnosis *diagnosis, const GPtrArray *seeds,
                     Criterion criterion, const char *id);

/* The same for seeds that are right alone: it finds a call that, made first, spoils a later one. */
Case *program_shrink_calls(Program *program, const GPtrArray *seeds);

/* growth.c. Sets the result's growth, where the code works well enough to be measured. */
bool program_measure_growth(Program *program, GError **error);

/* Whether that growth explains a time-out on this case. */
bool program_is_too_slow_for(const Program *program, const Case *run);
char *program_growth_text(const Program *program);

/* Whether it is a container, with the header that the harness knows. */
bool program_can_be_driven(const Program *program);

/* operations.c */
typedef struct {
    Case *example;  /* NULL if no run of pushes and pops fails */
    const char *id; /* of the mistake, or NULL */
    int capacity;   /* the most entries that it holds, if that is the fault; else 0 */
} ContainerFault;

ContainerFault program_drive_container(Program *program);

/* size_limit.c */
typedef struct {
    Case *example; /* just above the limit; NULL if there is none */
    int most;      /* nodes in the graph, or on the frontier */
    bool is_of_frontier;
} SizeLimit;

SizeLimit program_find_size_limit(Program *program, const GPtrArray *cases);

/* Gives the finding a place, if that is a line in one of the student's files. */
void finding_set_place(Finding *finding, const Submission *submission, const Place *place);

/* replays.c. Records the cases that are worth watching, with the reference on the same ones. */
bool program_record(const Program *program, Solver *reference, GError **error);
