/* Finds the size above which a search goes wrong, as one with a fixed array does. */
#include "base/each.h"
#include "kinds/search/case.h"
#include "kinds/search/inquiry.h"
#include "kinds/search/probes.h"

enum { SMALLEST_PROBE = 5, LARGEST_PROBE = 20000, LARGEST_SLOW_PROBE = 1100 };

/* Another mistake may show at every size, so it is a change that counts. */
static bool behaves_alike(const Case *left, const Case *right) {
    return left->trace->ending == right->trace->ending &&
           left->trace->access.kind == right->trace->access.kind &&
           verdict_of(left)->order == verdict_of(right)->order &&
           left->symptoms[CRITERION_COMPLETENESS] == right->symptoms[CRITERION_COMPLETENESS];
}

/* The probe, if it behaves otherwise than the small one; else NULL. */
static Case *if_it_differs(Program *program, ProbeShape shape, int size, const Case *small) {
    g_autoptr(Case) probe = probe_graph(program->exercise, shape, size);
    bool differs = program_run_alone(program, probe) && !trace_timed_out(probe->trace) &&
                   probe->trace->ending != END_MEMORY_LIMIT && !behaves_alike(probe, small);
    return differs ? g_steal_pointer(&probe) : NULL;
}

static SizeLimit find_limit(Program *program, ProbeShape shape, int fails) {
    g_autoptr(Case) small = probe_graph(program->exercise, shape, SMALLEST_PROBE);
    if (!program_run_alone(program, small) || !case_returned(small) ||
        small->trace->access.kind != FAULT_NONE) {
        return (SizeLimit){0};
    }

    SizeLimit limit = {.example = if_it_differs(program, shape, fails, small),
                       .most = SMALLEST_PROBE,
                       .is_of_frontier = shape == PROBE_STAR};
    while (limit.example != NULL && fails - limit.most > 1) {
        int size = (limit.most + fails) / 2;
        Case *differing = if_it_differs(program, shape, size, small);
        if (differing == NULL) {
            limit.most = size;
            continue;
        }

        case_unref(limit.example);
        limit.example = differing;
        fails = size;
    }

    /* A mistake that shows as soon as there is room for it is no matter of size. */
    if (limit.most < 2 * SMALLEST_PROBE - 1) {
        g_clear_pointer(&limit.example, case_unref);
    }
    return limit;
}

SizeLimit size_limit_find(Program *program, const GPtrArray *cases) {
    int largest = 0;
    bool small_is_wrong = false;
    FOR_EACH (Case, run, cases) {
        bool is_wrong =
            run->trace != NULL && (case_is_wrong(run) || run->trace->access.kind != FAULT_NONE);
        if (is_wrong && !trace_timed_out(run->trace) && run->trace->ending != END_MEMORY_LIMIT) {
            largest = MAX(largest, MIN(run->size, LARGEST_PROBE));
            small_is_wrong |= run->size <= SMALL_CASE_MOST_NODES;
        }
    }

    /* Slow code takes a second on each large probe, and its small failures may explain the large.
     */
    if (small_is_wrong && program->result->growth > MOST_GROWTH) {
        largest = MIN(largest, LARGEST_SLOW_PROBE);
    }
    if (largest <= 2 * SMALLEST_PROBE) {
        return (SizeLimit){0};
    }

    SizeLimit limit = find_limit(program, PROBE_LINE, largest);
    return limit.example != NULL ? limit : find_limit(program, PROBE_STAR, largest - 2);
}

/* A check that stopped the code at the very line is the better name. */
const char *size_limit_id(const SizeLimit *limit) {
    const Case *example = limit->example;
    if (example == NULL) {
        return NULL;
    }
    if (example->trace->ending == END_ARRAY_OVERRUN || example->trace->access.kind != FAULT_NONE) {
        return example->symptoms[CRITERION_MEMORY];
    }
    if (example->trace->ending == END_STACK_LIMIT) {
        return example->symptoms[CRITERION_COMPLETENESS];
    }
    return limit->is_of_frontier ? "frontier-overflows" : "size-limit";
}
