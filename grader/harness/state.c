#include "harness/state.h"

#include <valgrind/valgrind.h>

Harness harness;

bool under_memcheck(void) {
    static int answer = -1;
    if (answer < 0) {
        answer = RUNNING_ON_VALGRIND != 0;
    }
    return answer;
}

void mark_complaints(void) {
    VALGRIND_PRINTF(MEMCHECK_CASE_MARK "%d\n", harness.log->begun - 1);
}

void case_count_memcheck_errors(void) {
    unsigned errors = VALGRIND_COUNT_ERRORS;
    if (errors != harness.errors_counted) {
        harness.record->memcheck_errors += (int)(errors - harness.errors_counted);
        harness.errors_counted = errors;
        mark_complaints();
    }
}

bool case_note_fault(HeapState state, uint32_t site) {
    bool is_first = harness.record->heap_state == HEAP_SOUND;
    for (int i = 0; i < harness.plan->excused_count; i++) {
        is_first &= harness.plan->excused_sites[i] != site;
    }

    if (is_first) {
        harness.record->heap_state = (int32_t)state;
        harness.record->heap_site = site;
    }
    return is_first;
}
