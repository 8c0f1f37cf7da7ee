#include "kinds/suite/driver.h"

#include "base/each.h"
#include "kinds/shrink.h"
#include "kinds/suite/operations.h"

enum { MOST_OPERATIONS = 32768, MOST_CHILDREN = 200, TRIES_OF_EACH = 4 };

static bool is_wrong(Shrinker *shrinker G_GNUC_UNUSED, Case *run) {
    return case_is_wrong(run);
}

/* Takes the case. Returns it if it is wrong in a process of its own, else NULL. */
static Case *if_wrong(Shrinker *shrinker, Case *run) {
    if (!program_run_alone(shrinker->program, run) || !case_is_wrong(run) ||
        trace_timed_out(run->trace)) {
        g_clear_pointer(&run, case_unref);
    }
    return run;
}

static Case *find_failure(Shrinker *shrinker) {
    static const int push_percents[] = {100, 70, 55, 0};
    g_autoptr(GRand) random =
        g_rand_new_with_seed((guint32)shrinker->program->exercise->course->seed);
    Case *found = NULL;

    for (int count = 4; found == NULL && count <= MOST_OPERATIONS; count *= 2) {
        g_autoptr(GPtrArray) cases = cases_new();
        int tries = count <= SHORT_RUN ? TRIES_OF_EACH * TRIES_OF_EACH : 1;
        for (int i = 0; i < tries * (int)G_N_ELEMENTS(push_percents); i++) {
            g_ptr_array_add(cases, probe_operations(random, count, push_percents[i / tries]));
        }
        found = shrinker_find(shrinker, cases);
    }
    return found;
}

static Case *shortest_from(Shrinker *shrinker, Case *seed) {
    g_autoptr(Case) best = shrink(shrinker, seed);
    Case *ranked =
        operations_of(best)->len <= SHORT_RUN ? if_wrong(shrinker, operations_ranked(best)) : NULL;
    return ranked != NULL ? ranked : if_wrong(shrinker, g_steal_pointer(&best));
}

/* How many different entries come back out of so many. */
static int entries_kept(Shrinker *shrinker, int size) {
    g_autoptr(Case) run = probe_fill_and_drain(size);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (!program_run_alone(shrinker->program, run)) {
        return size;
    }

    for (int i = 0; i < ints_count(run->trace->answer); i++) {
        int node = ints_at(run->trace->answer, i);
        if (node >= 1 && node <= size) {
            g_hash_table_add(seen, GINT_TO_POINTER(node));
        }
    }
    return (int)g_hash_table_size(seen);
}

/* The most entries that it holds, if it is right up to there and never holds more; else 0. */
static int find_capacity(Shrinker *shrinker, int failing) {
    enum { LEAST_CAPACITY = 4 };
    int holds = 0;
    int fails = 2 * failing;

    while (fails - holds > 1) {
        int size = (holds + fails) / 2;
        g_autoptr(Case) wrong = if_wrong(shrinker, probe_fill_and_drain(size));
        *(wrong != NULL ? &fails : &holds) = size;
    }

    if (holds < LEAST_CAPACITY || fails == 2 * failing) {
        return 0;
    }
    int kept = entries_kept(shrinker, 4 * fails);
    return kept <= fails && 2 * kept >= holds ? holds : 0;
}

/* Any number of entries may pass through it, as long as few are in it at once. */
static bool breaks_only_when_grown(Shrinker *shrinker, const Case *example) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Case) few_at_once =
        if_wrong(shrinker, probe_operations(random, 8 * (int)operations_of(example)->len, 0));
    return few_at_once == NULL && operations_peak(example) > 3 && case_returned(example) &&
           operations_case(example)->given_node != SAID_EMPTY &&
           operations_case(example)->due_node != SAID_EMPTY;
}

ContainerFault container_find_fault(Program *program) {
    Shrinker shrinker = {.program = program,
                         .fails_alike = is_wrong,
                         .cases_in_child = G_MAXINT,
                         .size_in_child = G_MAXLONG,
                         .cases_left = G_MAXINT,
                         .children_left = MOST_CHILDREN,
                         .size_left = G_MAXLONG};
    g_autoptr(Case) seed = find_failure(&shrinker);
    if (seed == NULL) {
        return (ContainerFault){0};
    }

    int capacity = find_capacity(&shrinker, operations_peak(seed));
    if (capacity > 0) {
        g_autoptr(Case) full = if_wrong(&shrinker, probe_fill_and_drain(capacity + 1));
        Case *example = full != NULL ? if_wrong(&shrinker, operations_up_to_fault(full)) : NULL;
        return (ContainerFault){example, "container-full", capacity};
    }

    ContainerFault fault = {.example = shortest_from(&shrinker, seed)};
    if (fault.example != NULL && program->exercise->container == CONTAINER_OLDEST &&
        breaks_only_when_grown(&shrinker, fault.example)) {
        fault.id = "queue-breaks-when-grown";
    }
    return fault;
}
