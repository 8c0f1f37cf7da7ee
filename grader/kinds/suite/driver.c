#include "kinds/suite/driver.h"

#include "base/each.h"
#include "kinds/shrink.h"
#include "kinds/suite/operations.h"
#include "kinds/suite/runs.h"

enum { MOST_CHILDREN = 200, MOST_SIZE = 400000 };

static bool has_symptom(Shrinker *shrinker, Case *run) {
    return g_strcmp0(run->symptoms[CRITERION_TESTS], shrinker->data) == 0;
}

Case *block_shrink(Program *program, const Case *seed) {
    Shrinker shrinker = {.program = program,
                         .fails_alike = has_symptom,
                         .data = (char *)seed->symptoms[CRITERION_TESTS],
                         .cases_in_child = SHORT_RUN,
                         .size_in_child = MEMCHECK_MOST_NODES,
                         .cases_left = G_MAXINT,
                         .children_left = MOST_CHILDREN,
                         .size_left = MOST_SIZE};

    g_autoptr(Case) repeated = trace_was_slow(seed->trace) && seed->size > SMALL_CASE_MOST_NODES
                                   ? NULL
                                   : shrinker_confirm(&shrinker, seed);
    if (repeated == NULL) {
        return NULL;
    }

    g_autoptr(Case) shrunk = shrink(&shrinker, repeated);
    Case *confirmed = shrinker_confirm(&shrinker, shrunk);
    return confirmed != NULL ? confirmed : g_steal_pointer(&repeated);
}

/* Takes the case. Returns it if it is wrong in a process of its own, else NULL. */
static Case *if_wrong(Program *program, Case *run) {
    if (!program_run_alone(program, run) || !case_is_wrong(run) || trace_timed_out(run->trace)) {
        g_clear_pointer(&run, case_unref);
    }
    return run;
}

/* How many different entries come back out of so many. */
static int entries_kept(Program *program, int size) {
    g_autoptr(Case) run = probe_fill_and_drain(size);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (!program_run_alone(program, run)) {
        return size;
    }

    for (int i = 0; i < ints_count(run->trace->answer); i++) {
        int node = ints_at(run->trace->answer, i);
        if (operation_at(run, i)->verb == OPERATION_POP && node >= 1 && node <= size) {
            g_hash_table_add(seen, GINT_TO_POINTER(node));
        }
    }
    return (int)g_hash_table_size(seen);
}

/* The most entries that it holds, if it is right up to there and never holds more; else 0. */
static int find_capacity(Program *program, int failing) {
    enum { LEAST_CAPACITY = 4 };
    int holds = 0;
    int fails = 2 * failing;

    while (fails - holds > 1) {
        int size = (holds + fails) / 2;
        g_autoptr(Case) wrong = if_wrong(program, probe_fill_and_drain(size));
        *(wrong != NULL ? &fails : &holds) = size;
    }

    if (holds < LEAST_CAPACITY || fails == 2 * failing) {
        return 0;
    }
    int kept = entries_kept(program, 4 * fails);
    return kept <= fails && 2 * kept >= holds ? holds : 0;
}

/* Any number of entries may pass through it, as long as few are in it at once. */
static bool breaks_only_when_grown(Program *program, const Case *example) {
    const OperationsCase *verdict = operations_case(example);
    g_autoptr(Case) few_at_once =
        if_wrong(program, probe_few_at_once(8 * operations_count(example)));

    return few_at_once == NULL && operations_peak(example) > 3 && verdict->was_answered &&
           operation_at(example, verdict->wrong_operation)->verb == OPERATION_POP;
}

BlockFault block_find_fault(Program *program, const Case *seed) {
    Container container = program->exercise->container;
    enum { MOST_IF_SLOW = 1100 };
    int peak = container != CONTAINER_NONE ? operations_peak(seed) : 0;
    int capacity = peak > 0 ? find_capacity(program, program->result->growth > MOST_GROWTH
                                                         ? MIN(peak, MOST_IF_SLOW)
                                                         : peak)
                            : 0;

    if (capacity > 0) {
        g_autoptr(Case) full = if_wrong(program, probe_fill_and_drain(capacity + 1));
        Case *example = full != NULL ? if_wrong(program, operations_up_to_fault(full)) : NULL;
        return (BlockFault){example, "container-full", capacity};
    }

    BlockFault fault = {.example = block_shrink(program, seed)};
    if (fault.example != NULL && container == CONTAINER_OLDEST &&
        breaks_only_when_grown(program, fault.example)) {
        fault.id = "queue-breaks-when-grown";
    }
    return fault;
}
