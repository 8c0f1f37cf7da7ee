/* The harness is the code that shares a process with the student's. It uses only libc and cmocka,
 * and its state is global because the functions that students call take no context. */
#pragma once

#include "exercises/include/search.h"
#include "harness/protocol.h"
#include "harness/watch_protocol.h"

#include <stdbool.h>

/* Student code can link to these, and to nothing else of ours. */
#define EXPORT __attribute__((visibility("default")))

struct Graph {
    PlanCase plan;
};

typedef struct {
    const Plan *plan;
    LogHeader *log;
    void (*before_stop)(void);            /* what a call that is stopped must still do; or NULL */
    void (*take_moment)(MomentKind kind); /* NULL unless the run is watched */

    /* These are NULL but in a whole program. */
    void (*leave_program)(int status, bool is_abrupt); /* what exit and _exit do */
    void (*collect_output)(void);
    void (*on_tick)(void); /* after every few milliseconds of work */
    int (*bytes_printed)(void);

    Record *record;
    const Graph *graph; /* NULL outside a search */
    bool *was_read;     /* for each node, where the case counts them; else NULL */
    int64_t calls_left;
    bool repeating;     /* A case runs again to confirm a leak, and nothing is logged. */
    Ending crash_means; /* What a fault shows at this moment. */
    void *caller;       /* Where student code called a building block that may allocate. */
    char *stack_base;
    unsigned errors_counted; /* of memcheck's */
} Harness;

extern Harness harness;

static inline const void *plan_at(uint64_t offset) {
    return (const char *)harness.plan + offset;
}

static inline Node *record_visits(void) {
    return (Node *)((char *)harness.record + record_visits_at(harness.plan->output_bytes));
}

bool under_memcheck(void);

/* The case goes on, and only its first fault is kept. Returns whether this is that one. */
bool case_note_fault(HeapState state, uint32_t site);

/* Notes in memcheck's log that its complaints so far belong to the case in hand. */
void mark_complaints(void);
void case_count_memcheck_errors(void);
