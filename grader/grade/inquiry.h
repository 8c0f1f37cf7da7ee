/* Works out why an exercise's cases failed. Only public cases are evidence, so a student's run and
 * the staff's find the same causes. */
#pragma once

#include "grade/program.h"

typedef struct {
    Program *program;
    GPtrArray *public; /* the scored cases that a student may know about */
    Diagnosis diagnosis;
    SizeLimit limit;
    ContainerFault container;
    GHashTable
        *alone; /* If state survives: a case to its run in a process of its own. Else NULL. */
    const Case *first_fault; /* the first with an invalid access, or NULL */
    bool small_case_wrong;
    const char *test_id;
} Inquiry;

bool inquiry_open(Inquiry *inquiry, Program *program, GError **error);
void inquiry_clear(Inquiry *inquiry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inquiry, inquiry_clear)

/* There are no ids where the criterion holds, or fails for a cause that an earlier one reports.
 * `run` may be changed to a run of the same case that shows the cause better. */
Blame inquiry_blame(Inquiry *inquiry, Case **run, Criterion criterion);

/* The case whose invalid access explains this one's failure, or NULL. */
const Case *inquiry_culprit(const Inquiry *inquiry, const Case *run);

/* The id for the failures above the limit of size, or NULL. */
const char *inquiry_limit_id(const Inquiry *inquiry);

static inline bool fault_corrupts_memory(FaultKind kind) {
    return kind == FAULT_USE_AFTER_FREE || kind == FAULT_HEAP_OVERRUN;
}

/* The cases that fail one criterion for one cause. */
typedef struct {
    const char *id;
    Criterion criterion;
    bool is_plain;
    GPtrArray *cases;
} Group;

/* examples.c. Gives the finding its example, its place and its detail. */
void group_illustrate(Inquiry *inquiry, Group *group, Finding *finding);

/* charges.c. What a rubric takes for the cause with this id, among all the groups. */
Charge cause_charge(const Inquiry *inquiry, const GPtrArray *groups, const char *id);
Charge hidden_charge(const Inquiry *inquiry, const GPtrArray *groups);
