/* harness/ is the program that shares a process with the student's code. Start here: this is what
 * passes between it and the grader.
 *
 * The harness waits on a socket. Each request carries two memory files, a plan and a log, and is
 * served by a new child process. The plan is sealed and holds only questions: no expected answer
 * ever reaches student code. The log survives a crash, and is believed only after checking.
 *
 *     plan:  Plan, a PlanCase for each case, then the arrays that they point to
 *     log:   LogHeader, then for each case: Record, room for output, the visits, the answer
 */
#pragma once

#include "base/ending.h"

#include "base/operation.h"
#include <stddef.h>
#include <stdint.h>

enum { CONTROL_FD = 3, MEMCHECK_FD = 4 };

typedef enum {
    REPLY_STARTED, /* The child is confined, and has run no student code yet. Value: its id. */
    REPLY_ENDED    /* Value: its exit status, or minus the signal that killed it. */
} ReplyKind;

typedef struct {
    int32_t kind;
    int32_t value;
    int32_t user_ms; /* that a child which has ended took, by the kernel's count */
} Reply;

/* Stands for the child's own process id in the system-call filter. */
enum { FILTER_OWN_PID = 0x7a5c3e1d };

/* Written into memcheck's log at a child's start, and after each case that drew complaints, with
 * the case's index. After the last case the index is -1, and what follows is nobody's fault. */
#define MEMCHECK_CASE_MARK "pathgrade case "

typedef struct {
    int32_t node_count;
    int32_t edge_count;
    int32_t start;
    int32_t goal;
    int32_t width;
    int32_t heuristic;
    int32_t test;
    int32_t visit_cap;
    int32_t dirty_heap;      /* No memcheck run will follow: make reading stale memory go wrong. */
    int32_t counts_nodes;    /* whose edges are read */
    int32_t argument_count;  /* of a program, its name too */
    int32_t input_is_a_file; /* called INPUT_FILE, as well as its standard input */
    int32_t leaks;           /* Its native run has shown that. */
    int32_t edit;            /* that a switchboard is to run */
    int32_t is_cut_short;    /* Its budget of steps is a short allowance. */
    int32_t input_count;     /* of a container's operations, of parent links, or of bytes */
    int64_t call_budget;
    int64_t step_budget;
    int64_t steps_per_visit; /* Each visit adds this to the budget. */
    uint64_t input_at;       /* Offsets in the plan. */
    uint64_t arguments_at;   /* one text after another */
    uint64_t first_at;
    uint64_t edges_at;
    uint64_t in_first_at; /* These two are 0 unless the code uses reverse.h. */
    uint64_t in_edges_at;
    uint64_t estimates_at; /* 0 when the heuristic gives them */
} PlanCase;

typedef enum {
    CALL_SEARCH,
    CALL_TRAVERSAL,
    CALL_HEURISTIC, /* The answer is its estimates. */
    CALL_SUITE,
    CALL_CONTAINER, /* The function is its name. The answer has what each operation returned. */
    CALL_PROGRAM,   /* main. The answer is its standard output. */
    CALL_PATH,      /* path_from_parents */
    CALL_OFFSET     /* One heuristic, given the start as dx and the goal as dy. */
} CallKind;

/* Of a whole program. What it writes is counted beyond the files that its case begins with. */
enum {
    MOST_ARGUMENTS = 64,
    MOST_ARGUMENT_BYTES = 8192,
    MOST_WRITTEN_MB = 64,
    MOST_WRITTEN_FILES = 1000,
    MOST_EXCUSED_SITES = 32
};

/* The name for which "{input}" stands in a program's arguments. */
#define INPUT_FILE "input.txt"

#define SUITE_ENTRY "pathgrade_suite_main"
#define OWN_BLOCK "pathgrade_own_"

typedef struct {
    char object[256];
    char folder[256]; /* a program's working directory */
    char function[64];
    int32_t call;
    int32_t any_order; /* Visits are not judged, so they may be any number, or none. */
    int32_t
        own_blocks; /* The object holds a course's own building blocks, under OWN_BLOCK names. */
    int32_t case_count;
    int32_t output_bytes;
    int32_t memory_mb;
    int32_t stack_mb;
    int32_t static_mb;
    int32_t is_watched; /* The log is followed by what watch_protocol.h describes. */
    int32_t is_bare;    /* It is built without our checks, and gets libc's own malloc. */
    int32_t has_given_code;
    int32_t excused_count;
    uint32_t excused_sites[MOST_EXCUSED_SITES]; /* A fault at one of these is the course's. */
    int32_t has_priorities;                     /* of a container */
    uint64_t filter_at;
    uint64_t filter_bytes;
    uint64_t log_bytes;
    PlanCase cases[];
} Plan;

typedef struct {
    int32_t begun;            /* how many cases have a record */
    int32_t progress;         /* rises with each call of student code, which restarts the clock */
    int32_t million_steps;    /* Counting them takes time, which the clock forgives. */
    int32_t signalled_itself; /* Without this, a signal that ended the child came from outside. */
} LogHeader;

typedef struct {
    int32_t ending;
    int32_t code;
    uint32_t site;       /* Sites are offsets in the student's shared object, or 0. */
    uint32_t other_site; /* With the first, it spans a loop that did not end. */
    uint32_t steps;
    int32_t visit_count;
    int32_t answer_length;
    int32_t answer_bytes; /* of a program */
    int32_t path_state;
    int32_t stack_depths;
    int32_t recursed;
    int32_t output_length;
    int32_t output_cut;
    int32_t leaked_blocks;
    uint32_t leaked_bytes;
    uint32_t leak_site;
    int32_t heap_state;
    uint32_t heap_site;
    int32_t memcheck_errors;
    int32_t lost_blocks;
    int32_t microseconds;
    int32_t nodes_read;
    int32_t read_an_edge;
    int32_t peak_bytes;
    char detail[576];
    char fault_detail[160];
} Record;

/* All the memory that a child may map, besides its plan and its log. */
static inline long address_space_mb(int memory_mb, int stack_mb, int static_mb) {
    enum { HARNESS_OWN_MB = 64 };
    return 2L * memory_mb + stack_mb + static_mb + HARNESS_OWN_MB;
}

static inline size_t record_visits_at(int output_bytes) {
    return sizeof(Record) + ((size_t)output_bytes + 3) / 4 * 4;
}

static inline size_t record_size(int output_bytes, int visit_count, int answer_length) {
    return record_visits_at(output_bytes) + 4 * ((size_t)visit_count + (size_t)answer_length);
}
