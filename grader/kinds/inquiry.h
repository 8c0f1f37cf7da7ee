/* Works out why an exercise's cases failed. grade/findings.c leads, and asks the kind:
 *
 *     diagnose     once: it may run more cases, and keeps what it learns in the inquiry
 *     blame        for each failure: what it is put down to. Equal answers make a Group.
 *     severity     for each group: what it usually costs
 *     illustrate   for each group: its smallest case, described in the finding
 *
 * Only public cases are evidence, so a student's run and the staff's find the same causes. This
 * file has the reasoning that every kind shares. */
#pragma once

#include "model/case.h"
#include "model/change.h"
#include "model/result.h"
#include "model/submission.h"
#include "model/trace.h"
#include "run/program.h"

typedef struct Inquiry Inquiry;

struct Inquiry {
    Program *program;
    GPtrArray *public; /* the scored cases that a student may know about */
    GPtrArray *groups; /* of Group */
    void *diagnosis;   /* the kind's own */

    const char *ignored_input; /* what its kind calls that, or NULL */
    const Case *first_fault;   /* the first with an invalid access, or NULL */
    bool any_wrong;
    bool any_timed_out;
    bool small_case_wrong;

    /* Whether all but the case's answer is right; NULL for a kind that sees nothing else. */
    bool (*clears_visits)(const Inquiry *inquiry, const Case *run);
};

enum { MOST_COMBINED = 3 };

/* What one failure is put down to. There are no ids if an earlier criterion reports its cause. */
typedef struct {
    const char *ids[MOST_COMBINED + 1]; /* NULL-ended */
    bool is_plain;                      /* No mistake explains it, and the one id is its symptom. */
} Blame;

static inline Blame blame_on(const char *id) {
    return (Blame){.ids = {id}};
}

/* The cases that fail one criterion for one cause. */
typedef struct {
    const char *id;
    Criterion criterion;
    bool is_plain;
    GPtrArray *cases;
    MemoryFault *fault; /* memcheck's own report of that cause, or NULL */

    /* What the edits showed: see grade/causes.c. */
    const Change *change; /* that mends it, or NULL */
    bool is_effect;       /* of a cause that another group tells */
    bool is_misnamed;     /* Its name was refuted, so it is told by its symptom. */
    int points;           /* that it costs, where one edit mends everything; else 0 */
} Group;

/* The case whose invalid access explains this one's failure, or NULL. */
const Case *inquiry_culprit(const Inquiry *inquiry, const Case *run);

/* A value that was never set, used as an index or a pointer, leads to worse on the same line.
 * Returns a case that shows such a value at the line of this trace's fault, or NULL. */
const Case *inquiry_unset_value_behind(const Inquiry *inquiry, const Trace *trace);

/* Whether the case timed out, and the growth of the code's steps explains that. */
bool inquiry_is_too_slow(const Inquiry *inquiry, const Case *run);

#define TOO_SLOW "too-slow"

/* The weights of ordinary public cases. */
typedef struct {
    int failed;
    int total;
} Reach;

/* Of the groups with this id, or of all the plain ones if it is NULL, under earlier criteria than
 * `below`. */
Reach inquiry_reach(const Inquiry *inquiry, const char *id, Criterion below);

/* The finding for code that passes the tests that could be read, and next to no other ordinary
 * case; else NULL. */
const char *cases_show_fitting(const GPtrArray *cases);

/* What failures without a name cost. Code that gets most ordinary cases wrong has not shown that
 * it knows the algorithm, so it is priced as another one. */
static inline Severity severity_of_reach(Reach reach) {
    if (reach.failed == 0) {
        return SEVERITY_EDGE;
    }
    return 2 * reach.failed > reach.total ? SEVERITY_ANOTHER : SEVERITY_HEART;
}

static inline bool fault_corrupts_memory(FaultKind kind) {
    return kind == FAULT_USE_AFTER_FREE || kind == FAULT_HEAP_OVERRUN ||
           fault_is_on_the_stack(kind);
}

/* Gives the finding a place, if that is a line in one of the student's files. */
void finding_set_place(Finding *finding, const Submission *submission, const Place *place);

/* A block of code is known by its first line, so the statement itself is looked for nearby. */
void finding_move_to_statement(const Program *program, Finding *finding, int step,
                               const char *pattern);
