#include "harness/steps.h"

#include "harness/frames.h"
#include "harness/guard.h"
#include "harness/stop.h"

#include <string.h>

enum { STEPS_BETWEEN_CHECKS = 1000000, BYTES_IN_A_STEP = 8 };

/* A loop is watched for this share of the budget, within these bounds. */
enum { LOOP_SHARE = 32, LEAST_TO_FIND_LOOP = 2000, MOST_TO_FIND_LOOP = 200000 };

/* A search that goes round in circles must not earn steps for ever. */
enum { PAID_VISITS_OF_A_NODE = 2, SPARE_PAID_VISITS = 16 };

/* The blocks seen in the outermost function that was running. */
typedef struct {
    const void *frame;
    const char *lowest;
    const char *highest;
} Outermost;

static const PlanCase *running;
static int64_t until_check = INT64_MAX;
static int64_t counted; /* once until_check has run out */
static int64_t in_libc;
static int64_t stop_at; /* 0 until the budget is spent */
static Outermost outermost;

static int64_t least(int64_t left, int64_t right) {
    return left < right ? left : right;
}

static void check_after(int64_t steps) {
    until_check = steps;
    counted += steps;
}

void steps_begin_call(const PlanCase *plan) {
    running = under_memcheck() ? NULL : plan;
    harness.before_stop = steps_end_call;
    counted = in_libc = stop_at = 0;
    outermost = (Outermost){0};

    if (running != NULL) {
        check_after(least(STEPS_BETWEEN_CHECKS, plan->step_budget + 1));
    }
}

void steps_end_call(void) {
    if (running == NULL) {
        return;
    }

    int64_t steps = counted - until_check + in_libc;
    harness.record->steps = steps < UINT32_MAX ? (uint32_t)steps : UINT32_MAX;

    running = NULL;
    until_check = INT64_MAX;
}

static void note_block(const char *block, const void *frame) {
    if (frame > outermost.frame) {
        outermost = (Outermost){frame, block, block};
    } else if (frame == outermost.frame) {
        outermost.lowest = block < outermost.lowest ? block : outermost.lowest;
        outermost.highest = block > outermost.highest ? block : outermost.highest;
    }
}

/* Once the budget is spent, the code runs a little longer, to show which loop it is in. */
static __attribute__((noinline)) void check(const char *block, const void *frame) {
    int64_t paid_visits =
        least(harness.record->visit_count,
              SPARE_PAID_VISITS + (int64_t)PAID_VISITS_OF_A_NODE * running->node_count);
    int64_t budget = running->step_budget + paid_visits * running->steps_per_visit;
    if (stop_at == 0 && counted > budget) {
        stop_at = counted + least(LEAST_TO_FIND_LOOP + budget / LOOP_SHARE, MOST_TO_FIND_LOOP);
    }
    if (stop_at == 0) {
        harness.log->million_steps++;
        check_after(STEPS_BETWEEN_CHECKS);
        return;
    }

    note_block(block, frame);
    if (counted == stop_at) {
        harness.record->site = site_of(outermost.lowest);
        harness.record->other_site = site_of(outermost.highest);
        stop_case(END_STEP_LIMIT, running->is_cut_short ? LOOP_IS_CUT_SHORT : 0, "%s", "");
    }
    check_after(1);
}

/* What -fsanitize-coverage=trace-pc calls. Student code keeps frame pointers, and ours points at
 * the caller's. */
EXPORT void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void) {
    if (__builtin_expect(--until_check == 0, 0)) {
        check(__builtin_return_address(0), *(void **)__builtin_frame_address(0));
    }
}

/* The linker sends these calls here, or shifting a whole array would count as one step. */
EXPORT void *__wrap_memmove(void *to, const void *from, size_t size);
void *__wrap_memmove(void *to, const void *from, size_t size) {
    in_libc += (int64_t)(size / BYTES_IN_A_STEP);
    guard_check_range(to, size, __builtin_return_address(0));
    guard_check_range(from, size, __builtin_return_address(0));
    return memmove(to, from, size);
}

EXPORT void *__wrap_memset(void *to, int byte, size_t size);
void *__wrap_memset(void *to, int byte, size_t size) {
    guard_check_range(to, size, __builtin_return_address(0));
    return memset(to, byte, size);
}

EXPORT void *__wrap_memcpy(void *to, const void *from, size_t size);
void *__wrap_memcpy(void *to, const void *from, size_t size) {
    in_libc += (int64_t)(size / BYTES_IN_A_STEP);
    guard_check_range(to, size, __builtin_return_address(0));
    guard_check_range(from, size, __builtin_return_address(0));

    /* Valgrind cannot always tell memcpy from memmove. Assigning a struct to itself is no fault. */
    uintptr_t apart = to > from ? (uintptr_t)to - (uintptr_t)from : (uintptr_t)from - (uintptr_t)to;
    if (apart > 0 && apart < size && harness.record != NULL) {
        case_note_fault(HEAP_COPIED_OVER_ITSELF, site_of(__builtin_return_address(0)));
    }
    return memmove(to, from, size);
}

/* A pause that was left in for watching the search would only make everyone wait. The arguments are
 * never read, so one function serves under every name. */
static int wake_at_once(void) {
    return 0;
}

#define SKIPPED(name)                                                                              \
    EXPORT int skipped_##name(void) __asm__(#name) __attribute__((alias("wake_at_once")))
SKIPPED(sleep);
SKIPPED(usleep);
SKIPPED(nanosleep);
SKIPPED(clock_nanosleep);
SKIPPED(thrd_sleep);
