/* The code that shares a process with the student's. It uses only libc and cmocka, and its state
 * is global because the functions that students call take no context. */
#ifndef HARNESS_HARNESS_H
#define HARNESS_HARNESS_H

#include "harness/protocol.h"

#include "exercises/include/search.h"
#include <stdbool.h>

/* Student code can link to these, and to nothing else of ours. */
#define EXPORT __attribute__((visibility("default")))

struct Graph {
    PlanCase plan;
};

typedef struct {
    const Plan *plan;
    LogHeader *log;
    Record *record;
    const Graph *graph; /* NULL outside a search */
    int64_t calls_left;
    bool repeating;     /* A case runs again to confirm a leak, and nothing is logged. */
    Ending crash_means; /* What a fault shows at this moment. */
    void *caller;       /* Where student code called a building block that may allocate. */
    char *stack_base;
} Harness;

extern Harness harness;

static inline const void *plan_at(uint64_t offset) {
    return (const char *)harness.plan + offset;
}

static inline Node *record_visits(void) {
    return (Node *)((char *)harness.record + record_visits_at(harness.plan->output_bytes));
}

/* child.c: serves one request. */
_Noreturn void child_run(int plan_fd, int log_fd);
bool under_memcheck(void);

/* Loads the plan's object, and finds a function in it. NULL leaves the reason in dlerror. */
#define SUITE_ENTRY "pathgrade_suite_main"
void *child_load(const char *function);

/* rehearsal.c. `library` is shaped as a student's is, and holds no solution. */
void rehearse(const char *library);

/* cases.c: runs each case of the plan through `call`, and watches its memory. */
void cases_open_first_record(void);
void cases_run(void (*run)(const PlanCase *plan));
void case_measure(void (*call)(const PlanCase *plan), const PlanCase *plan);
void case_count_memcheck_errors(void);

/* searches.c, estimates.c, suite.c */
void searches_run(void *function);
void estimates_run(void *function);
void suite_run(void *main_function);

struct CMUnitTest;
void suite_run_tests(const struct CMUnitTest *tests, size_t count, int (*setup)(void **state),
                     int (*teardown)(void **state));

/* stop.c: ends the case and the process, and records why and where. */
_Noreturn void stop(Ending ending, int code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void leave(int status);
void stop_on_signals(void);

static inline void count_call(void) {
    if (--harness.calls_left < 0) {
        stop(END_ENDLESS, 0, "calls");
    }
}

/* frames.c. The code is found once it is loaded: a wild write may later wreck the loader's lists.
 */
void frames_find_code(void);
void frames_forget_code(void);
uint32_t site_of(const void *address);
uint32_t innermost_site(void);
bool student_is_recursing(void);

/* heap.c */
typedef struct {
    long blocks;
    long bytes;
} HeapUse;

void heap_begin_call(bool dirty);
HeapUse heap_end_call(uint32_t *oldest_site); /* what the call left allocated, net */
long heap_live_bytes(void);
bool heap_may_free(const void *memory); /* If not, the fault is noted. */
bool heap_block_size(const void *memory,
                     size_t *size); /* of a returned path; false if it is not live */

/* output.c */
typedef enum { OUTPUT_DROPPED, OUTPUT_KEPT, OUTPUT_AS_DETAIL } OutputUse;

bool output_capture(void);
void output_use(OutputUse use);

#endif
