/* One call of student code: the question, what the code did, and what the judge made of it.
 *
 * The question belongs to the case's type. A kind keeps it in a struct that begins with the Case.
 */
#pragma once

#include "model/exercise.h"
#include "model/trace.h"

#include <jansson.h>

typedef struct Case Case;
typedef struct PlanWriter PlanWriter; /* See run/plan.h. */

typedef struct {
    bool is_process;       /* It runs a whole program, in a process and a folder of its own. */
    bool leaks_when_wrong; /* A wrong answer loses memory too, so that leak says nothing more. */
    size_t bytes;          /* of the struct that holds the question */
    void (*clear)(Case *run);

    /* The same question, not yet run, and from no scenario. */
    Case *(*copy)(const Case *run);

    /* Puts the question into the harness's plan. No expected answer may go there. */
    void (*encode)(const Case *run, PlanWriter *plan);

    /* Checks the trace, and sets the symptoms. Those of a stop and of memory are set for it. */
    void (*judge)(const Exercise *exercise, Case *run);

    /* Whether it is no edge case, so that any solution must get it right. */
    bool (*is_ordinary)(const Case *run);

    /* The names of the things that its size counts, in order, as "S, A, G"; or NULL. */
    char *(*names)(const Case *run);

    /* For the shrinker: strictly simpler cases, the boldest first. Each stage simplifies one thing.
     */
    int stages;
    GPtrArray *(*simpler)(const Case *run, int stage);

    /* Whether a step from one case to the other makes the first stage worth trying again; or NULL.
     */
    bool (*changes_form)(const Case *run, const Case *simpler);
} CaseType;

struct Case {
    const CaseType *type;
    const char *name; /* of its scenario or test; NULL for one that the grader made */
    int size; /* in nodes, or the like. It sets the time allowed, and whether memcheck runs. */
    double weight;
    int most_visits; /* that it may log; each is a number below its size */
    int longest_answer;

    /* For a whole program: the files that its folder begins with, and those that are read back. */
    GTree *files;
    bool input_is_a_file;      /* among those */
    char *const *wanted_files; /* borrowed and NULL-ended; or NULL */

    bool is_hidden;
    bool is_generated;
    bool has_budget;
    bool spares_memcheck; /* Other cases run the same code there. */
    bool is_probe;        /* It measures the code, so stale memory is not spoiled. */

    bool spoils_memory; /* Fresh and freed memory holds junk, as it does on a large case. */
    int edit;           /* that a switchboard runs it with */

    int wrong_step; /* the visit or the call that went wrong, from 1; 0 if it is the end that did */
    Trace *trace;   /* NULL when it was not run */

    json_t *moments; /* as experiment/watch.h has them, once it has been watched */

    /* The id of the plain finding under each criterion, or NULL where the criterion holds. */
    const char *symptoms[CRITERION_COUNT];
};

Case *case_new(const CaseType *type);
DEFINE_COUNTED(Case, case)

/* The same question in the same family, not yet run. */
Case *case_again(const Case *run);

static inline bool case_returned(const Case *run) {
    return run->trace != NULL && run->trace->ending == END_RETURNED;
}

/* Sets the symptoms from the trace. */
void case_judge(const Exercise *exercise, Case *run);

/* Judges memory alone, again: for when memcheck has added to the trace. */
void case_judge_memory(Case *run);

/* Fails a case that was never run, because the exercise had been stopped. */
void case_judge_not_run(const Exercise *exercise, Case *run);

/* Whether any criterion fails, memory and efficiency aside. */
bool case_is_wrong(const Case *run);

/* Whether its verdict on memory counts: the code solved it, or made an invalid access. */
bool case_counts_for_memory(const Exercise *exercise, const Case *run);

/* Whether it has a fault in memory that is more than the effect of its failure. */
bool case_shows_memory_fault(const Exercise *exercise, const Case *run);

/* The plain finding for a fault. */
const char *fault_id(FaultKind kind);
