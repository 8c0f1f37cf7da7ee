/* The loop over cases, and the question asked after each: did it leak?
 *
 * Memory left allocated is not always lost: a buffer may be kept for the next call. So natively a
 * call that leaves blocks is repeated, and leaks if it leaves more. That also catches a block
 * which a stale pointer hides from memcheck. Under memcheck, a block that nothing points to leaks.
 */
#include "harness/cases.h"
#include "harness/heap.h"
#include "harness/output.h"

#include "harness/steps.h"
#include <string.h>
#include <valgrind/memcheck.h>

/* A leak check takes longer with each block left, and the native run has seen every case. */
enum { MOST_LEAK_REPORTS = 2, MOST_LEAK_CHECKS = 24, SCRUBBED_STACK_BYTES = 16384 };

static int next_case;

/* Of memcheck's leak checks in this process. */
static unsigned long lost_before;
static int reports;
static int checks;

/* Which of its edits a switchboard runs. */
EXPORT int pathgrade_edit;

static void open_record(char *place) {
    harness.record = (Record *)place;
    harness.log->begun++;
    harness.log->progress++;
}

void cases_open_first_record(void) {
    next_case = 0;
    harness.calls_left = INT64_MAX;
    harness.errors_counted = VALGRIND_COUNT_ERRORS;
    open_record((char *)(harness.log + 1));
    heap_begin_call(false);
    mark_complaints();
}

/* The grader carries on in a new child when this says no. */
static bool open_next_record(const PlanCase *plan) {
    const Record *last = harness.record;
    int output_bytes = harness.plan->output_bytes;
    char *next = (char *)last + record_size(output_bytes, last->visit_count, last->answer_length);
    size_t room = harness.plan->log_bytes - (size_t)(next - (char *)harness.log);
    bool leaks_piled_up = heap_live_bytes() > (long)harness.plan->memory_mb << 19U;

    if (room < record_size(output_bytes, plan->visit_cap, plan->visit_cap) || leaks_piled_up) {
        return false;
    }

    /* A later case could crash on what this one wrote, and be blamed for it. */
    if (heap_is_spoiled()) {
        return false;
    }

    open_record(next);
    return true;
}

bool cases_run(void (*run)(const PlanCase *plan), int end) {
    bool has_room = true;
    for (; next_case < end; next_case++) {
        const PlanCase *plan = &harness.plan->cases[next_case];
        has_room = next_case == 0 || open_next_record(plan);
        if (!has_room) {
            break;
        }

        pathgrade_edit = plan->edit;
        run(plan);
        harness.record->ending = END_RETURNED;
        if (harness.take_moment != NULL) {
            harness.take_moment(MOMENT_END);
        }
        case_count_memcheck_errors();
    }

    if (has_room && next_case < harness.plan->case_count) {
        return true;
    }
    cases_end();
    return false;
}

void cases_end(void) {
    VALGRIND_PRINTF(MEMCHECK_CASE_MARK "%d\n", -1);
}

__attribute__((noinline)) void scrub_stack(void) {
    char area[SCRUBBED_STACK_BYTES];
    explicit_bzero(area, sizeof area);
}

/* A program's first leaks may be its driver's, and so no reason to stop looking. */
static bool may_check_for_leaks(void) {
    bool has_seen_enough = reports >= MOST_LEAK_REPORTS && !harness.plan->has_given_code;
    return under_memcheck() && !has_seen_enough && checks < MOST_LEAK_CHECKS;
}

static __attribute__((noinline)) void ask_memcheck_for_leaks(void) {
    unsigned long lost = 0;
    unsigned long others[3];

    if (!may_check_for_leaks()) {
        return;
    }

    checks++;
    VALGRIND_DO_ADDED_LEAK_CHECK;
    mark_complaints();
    VALGRIND_COUNT_LEAK_BLOCKS(lost, others[0], others[1], others[2]);
    (void)others;
    if (lost > lost_before) {
        harness.record->lost_blocks = (int)(lost - lost_before);
        reports++;
    }

    lost_before = lost;
    harness.errors_counted = VALGRIND_COUNT_ERRORS; /* Leak reports count as errors too. */
}

static HeapUse call_once(void (*call)(const PlanCase *), const PlanCase *plan, uint32_t *site) {
    if (!under_memcheck()) {
        scrub_stack();
    }

    harness.calls_left = plan->call_budget;
    heap_begin_call(plan->dirty_heap);
    output_use(harness.repeating ? OUTPUT_DROPPED : OUTPUT_KEPT);
    steps_begin_call(plan);
    call(plan);
    steps_end_call();
    output_use(OUTPUT_DROPPED);
    harness.calls_left = INT64_MAX;
    return heap_end_call(site);
}

/* A buffer that is kept for the next call stops growing once it is large enough, and one that every
 * call adds to does not. If it doubles, it grows again within as many calls as came before. */
static int repeats_for(HeapUse left) {
    enum { MOST_REPEATS = 256, MOST_STEPS_IN_REPEATS = 4000000, SPARE_REPEATS = 8 };
    static int calls;
    calls++;

    if (left.blocks > 0) {
        return 1;
    }
    if (left.bytes <= 0) {
        return 0;
    }

    int affordable = 1 + (int)(MOST_STEPS_IN_REPEATS / ((int64_t)harness.record->steps + 1));
    int wanted =
        2 * calls + SPARE_REPEATS < MOST_REPEATS ? 2 * calls + SPARE_REPEATS : MOST_REPEATS;
    return wanted < affordable ? wanted : affordable;
}

void case_measure(void (*call)(const PlanCase *plan), const PlanCase *plan) {
    uint32_t site = 0;
    HeapUse left = call_once(call, plan, &site);
    case_count_memcheck_errors();

    if (under_memcheck()) {
        if (left.blocks > 0) {
            case_check_leaks();
        }
        return;
    }

    harness.repeating = true;
    for (int repeats = harness.take_moment == NULL ? repeats_for(left) : 0; repeats > 0;
         repeats--) {
        harness.log->progress++;
        left = call_once(call, plan, &site);
        if (left.blocks > 0 || (left.blocks == 0 && left.bytes > 0)) {
            harness.record->leaked_blocks = (int32_t)left.blocks;
            harness.record->leaked_bytes = (uint32_t)(left.bytes > 0 ? left.bytes : 0);
            harness.record->leak_site = site;
            break;
        }
    }
    harness.repeating = false;
}

void case_run_once(void (*call)(const PlanCase *plan), const PlanCase *plan) {
    uint32_t site = 0;
    call_once(call, plan, &site);
    case_count_memcheck_errors();
}

void case_check_leaks(void) {
    if (under_memcheck()) {
        scrub_stack(); /* Memcheck also reads a little below the stack's top. */
        ask_memcheck_for_leaks();
    }
}

void case_forgive_leaks(void) {
    unsigned long others[3];

    if (may_check_for_leaks()) {
        scrub_stack();
        VALGRIND_DO_QUICK_LEAK_CHECK;
        VALGRIND_COUNT_LEAK_BLOCKS(lost_before, others[0], others[1], others[2]);
        (void)others;
    }
}
