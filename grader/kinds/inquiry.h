/* Works out why an exercise's cases failed. grade/evidence.c leads, and asks the kind:
 *
 *     diagnose         once: it may run more cases, and keeps what it learns in the inquiry
 *     blame            for each failure: what it is put down to. Equal answers make a Group.
 *     observe          for each case: its edges, and whether the code chose wrongly in it
 *     does_real_work   once: whether the code gets anywhere at all
 *
 * That is all that the mark rests on. grade/findings.c then asks it to `illustrate` each group.
 *
 * Only public cases are evidence, so a student's run and the staff's find the same causes. This
 * file has the reasoning that every kind shares. */
#pragma once

#include "model/case.h"
#include "model/change.h"
#include "model/evidence.h"
#include "model/result.h"
#include "model/submission.h"
#include "model/trace.h"
#include "run/program.h"

typedef struct Inquiry Inquiry;

struct Inquiry {
    Program *program;
    GPtrArray *public;     /* the scored cases that a student may know about */
    GPtrArray *groups;     /* of Group */
    void *diagnosis;       /* the kind's own, or NULL */
    GDestroyNotify forget; /* frees that */

    const char *ignored_input;    /* what its kind calls that, or NULL */
    const Case *first_fault;      /* the first with an invalid access, or NULL */
    bool faults_go_with_failures; /* Among the cases checked, the sound ones are the right ones. */
    bool any_wrong;
    bool any_timed_out;
    bool small_case_wrong;

    /* Whether all but the case's answer is right; NULL for a kind that sees nothing else. */
    bool (*clears_visits)(const Inquiry *inquiry, const Case *run);
};

/* How well a mistake's model fits what the code did. */
typedef enum {
    FIT_NONE, /* There is no model: it is a symptom, a fault in memory, or a test's own word. */
    FIT_NEAR, /* It sets no price, and is told only where an edit bears it out. */
    FIT_EXACT
} Fit;

/* What one failure is put down to. There are no ids if an earlier criterion reports its cause. */
typedef struct {
    const char *ids[MOST_COMBINED + 1]; /* NULL-ended */
    bool is_plain;                      /* No mistake explains it, and the one id is its symptom. */
    Fit fit;
} Blame;

static inline Blame blame_on(const char *id) {
    return (Blame){.ids = {id}};
}

/* The cases that fail one criterion for one cause. */
typedef struct {
    const char *id;
    Criterion criterion;
    bool is_plain;
    Fit fit;
    GPtrArray *cases;
    MemoryFault *fault; /* memcheck's own report of that cause, or NULL */

    /* What the edits showed: see grade/lines.c. */
    const Change *change; /* that mends it, or NULL */
    bool is_effect;       /* of a cause that another group tells */
    bool is_misnamed;     /* It is told by its symptom, or by what its edit proves. */
} Group;

void inquiry_begin(Inquiry *inquiry, Program *program);
void inquiry_clear(Inquiry *inquiry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inquiry, inquiry_clear)

/* The case whose invalid access explains this one's failure, or NULL. */
const Case *inquiry_culprit(const Inquiry *inquiry, const Case *run);

/* A value that was never set, used as an index or a pointer, leads to worse on the same line.
 * Returns a case that shows such a value at the line of this trace's fault, or NULL. */
const Case *inquiry_unset_value_behind(const Inquiry *inquiry, const Trace *trace);

/* Whether the case timed out, and the growth of the code's steps explains that. */
bool inquiry_is_too_slow(const Inquiry *inquiry, const Case *run);

#define TOO_SLOW "too-slow"

static inline bool fault_corrupts_memory(FaultKind kind) {
    return kind == FAULT_USE_AFTER_FREE || kind == FAULT_HEAP_OVERRUN ||
           fault_is_on_the_stack(kind);
}

/* Gives the finding a place, if that is a line in one of the student's files. */
void finding_set_place(Finding *finding, const Submission *submission, const Place *place);

/* A block of code is known by its first line, so the statement itself is looked for nearby. */
void finding_move_to_statement(const Program *program, Finding *finding, int step,
                               const char *pattern);
