/* What student code did on one case. Every visit is a real node; the answer is not yet checked. */
#pragma once

#include "base/counted.h"
#include "base/ending.h"

/* A place in the student's code. The harness gives an offset, and the line is looked up later. */
typedef struct {
    unsigned offset; /* in the shared object; 0 when unknown */
    char *file;
    int line;
} Place;

typedef enum {
    FAULT_NONE,
    FAULT_UNINITIALISED,
    FAULT_USE_AFTER_FREE,
    FAULT_HEAP_OVERRUN,
    FAULT_INVALID_FREE,
    FAULT_INVALID_ACCESS,
    FAULT_OVERLAP,
    FAULT_LOCAL_OVERRUN,
    FAULT_USE_AFTER_RETURN,
    FAULT_OUT_OF_BOUNDS, /* of an array, by the compiler's check */
    FAULT_DIFFERS,       /* The code did something else under memcheck. */
    FAULT_LEAK,
    FAULT_COUNT
} FaultKind;

typedef struct {
    FaultKind kind;
    Place place;
    char *detail;
} MemoryFault;

typedef struct {
    Ending ending;
    int code;     /* the signal, the exit status, or the limit that was passed */
    char *detail; /* safe text, or "" */
    Place place;
    Place loop_end;  /* At the limit of steps: the loop spans `place` and this. */
    guint32 steps;   /* basic blocks of the student's code */
    bool unrecorded; /* The process died with no word from the harness. */

    GArray *visits;   /* of int */
    GArray *answer;   /* of int: what the call gave back, as the case's type reads it */
    int answer_bytes; /* where the answer is text */
    int user_ms;      /* of its whole process, by the kernel's count */
    GTree *files;     /* those of the wanted files that a program wrote; NULL for none */
    PathState path_state;
    int stack_depths; /* at how many depths of the C stack graph_visit was called, up to a few */
    bool recursed;
    bool read_an_edge;
    int nodes_read;   /* whose edges it asked for; counted only under a budget */
    int peak_bytes;   /* of heap */
    int microseconds; /* by the clock, and as the code's own process reports it */

    char *output; /* safe text, or "" */
    bool output_cut;

    MemoryFault access; /* memcheck's first complaint */
    MemoryFault leak;
    GPtrArray
        *given_faults;   /* of text: the names of memcheck's complaints in given files; or NULL */
    GBytes *moments;     /* of a watched run, as harness/watch_protocol.h has them; else NULL */
    int memcheck_errors; /* It prints each complaint once, but counts them all. */
    int lost_blocks;     /* by memcheck's count */
    bool left_blocks;    /* It leaked natively, though that may be no fault of the student's. */
} Trace;

Trace *trace_new(Ending ending);
DEFINE_COUNTED(Trace, trace)

static inline bool trace_timed_out(const Trace *trace) {
    return trace->ending == END_STEP_LIMIT ||
           (trace->ending >= END_CPU_LIMIT && trace->ending <= END_EXERCISE_LIMIT);
}

static inline bool trace_was_cut_short(const Trace *trace) {
    return trace->ending == END_STEP_LIMIT && trace->code == LOOP_IS_CUT_SHORT;
}

/* Whether it took some tens of milliseconds or more, so that many such runs would be felt. */
static inline bool trace_was_slow(const Trace *trace) {
    return trace->steps > 20000000;
}

static inline bool trace_ended_at_once(const Trace *trace) {
    return trace->steps < 1000 && !trace_timed_out(trace);
}

/* Whether it used up a limit of the course's, which takes real time. */
static inline bool trace_was_costly(const Trace *trace) {
    bool ended_early = trace->ending == END_STEP_LIMIT && trace->code != 0;
    return (trace_timed_out(trace) && !ended_early) || trace->ending == END_MEMORY_LIMIT ||
           trace->ending == END_STACK_LIMIT;
}

/* Memcheck sees only what follows from these. */
static inline bool fault_is_on_the_stack(FaultKind kind) {
    return kind == FAULT_LOCAL_OVERRUN || kind == FAULT_USE_AFTER_RETURN ||
           kind == FAULT_OUT_OF_BOUNDS;
}

/* A fault in a given file is named by its line there, as "driver.c:7". A leak is named by the line
 * that led to its allocation, as "leak at driver.c:7", and this word alone stands for any leak. */
#define GIVEN_LEAK "leak"

void memory_fault_clear(MemoryFault *fault);
void memory_fault_copy(MemoryFault *to, const MemoryFault *from);
