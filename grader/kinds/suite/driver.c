/* Drives a container that failed its tests, to find the shortest run of pushes and pops that shows
 * the fault. The budget counts runs, not time. */
#include "grade/program.h"
#include "kinds/search/probes.h"

enum { MOST_OPERATIONS = 32768, MOST_CHILDREN = 200, TRIES_OF_EACH = 4, CUT_ONE_BY_ONE = 128 };

typedef struct {
    Program *program;
    int children_left;
} Driver;

/* Without what came after the wrong pop. If the code stopped, where it did so is not certain. */
static Case *up_to_the_fault(const Case *run) {
    int count = (int)run->operations->len;
    return operations_without(run, run->verdict.wrong_operation + 1, count);
}

/* The first of the cases that is wrong, or NULL. */
static Case *first_wrong(Driver *driver, const GPtrArray *cases) {
    for (int next = 0; next < (int)cases->len && driver->children_left-- > 0;) {
        Case **rest = (Case **)cases->pdata + next;
        long spent_ms = 0;
        int ran = program_run_once(driver->program, rest, (int)cases->len - next, &spent_ms, NULL);

        for (int i = 0; i < ran; i++) {
            if (trace_timed_out(rest[i]->trace)) {
                driver->children_left = 0;
            } else if (case_is_wrong(rest[i])) {
                return case_ref(rest[i]);
            }
        }
        next = ran > 0 ? next + ran : (int)cases->len;
    }
    return NULL;
}

/* Takes the case. Returns it if it is wrong in a process of its own, else NULL. */
static Case *if_wrong(Driver *driver, Case *run) {
    if (!program_run_alone(driver->program, run) || !case_is_wrong(run) ||
        trace_timed_out(run->trace)) {
        g_clear_pointer(&run, case_unref);
    }
    return run;
}

static Case *find_failure(Driver *driver) {
    static const int push_percents[] = {100, 70, 55, 0};
    g_autoptr(GRand) random =
        g_rand_new_with_seed((guint32)driver->program->exercise->course->seed);
    Case *found = NULL;

    for (int count = 4; found == NULL && count <= MOST_OPERATIONS; count *= 2) {
        g_autoptr(GPtrArray) cases = cases_new();
        int tries = count <= CUT_ONE_BY_ONE ? TRIES_OF_EACH * TRIES_OF_EACH : 1;
        for (int i = 0; i < tries * (int)G_N_ELEMENTS(push_percents); i++) {
            g_ptr_array_add(cases, probe_operations(random, count, push_percents[i / tries]));
        }
        found = first_wrong(driver, cases);
    }
    return found;
}

static bool is_pop(const Case *run, int index) {
    return g_array_index(run->operations, Operation, index).node == POP;
}

/* The boldest cuts come first. A push and a later pop can often go only together. */
static GPtrArray *shorter_than(const Case *run) {
    int count = (int)run->operations->len;
    GPtrArray *shorter = cases_new();
    if (run->verdict.wrong_operation + 1 < count) {
        g_ptr_array_add(shorter, up_to_the_fault(run));
    }

    int least = count > CUT_ONE_BY_ONE ? count / 16 : 1;
    for (int length = count / 2; length >= least; length /= 2) {
        for (int first = 0; first + length <= count; first += length) {
            g_ptr_array_add(shorter, operations_without(run, first, first + length));
        }
    }

    for (int pop = 1; count <= CUT_ONE_BY_ONE / 2 && pop < count; pop++) {
        g_autoptr(Case) without_pop = operations_without(run, pop, pop + 1);
        for (int push = 0; is_pop(run, pop) && push < pop; push++) {
            if (!is_pop(run, push)) {
                g_ptr_array_add(shorter, operations_without(without_pop, push, push + 1));
            }
        }
    }

    /* A long run is mostly one thing again and again, so it is cut from the front. */
    for (int length = least - 1; length > 0; length /= 2) {
        g_ptr_array_add(shorter, operations_without(run, 0, length));
    }
    return shorter;
}

static Case *shrink(Driver *driver, Case *seed) {
    Case *best = case_ref(seed);
    while (true) {
        g_autoptr(GPtrArray) shorter = shorter_than(best);
        Case *found = first_wrong(driver, shorter);
        if (found == NULL) {
            break;
        }
        case_unref(best);
        best = found;
    }

    Case *ranked =
        best->operations->len <= CUT_ONE_BY_ONE ? if_wrong(driver, operations_ranked(best)) : NULL;
    if (ranked == NULL) {
        return if_wrong(driver, best);
    }
    case_unref(best);
    return ranked;
}

/* How many different entries come back out of so many. */
static int entries_kept(Driver *driver, int size) {
    g_autoptr(Case) run = probe_fill_and_drain(size);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (!program_run_alone(driver->program, run)) {
        return size;
    }

    for (int i = 0; i < ints_count(run->trace->path); i++) {
        int node = ints_at(run->trace->path, i);
        if (node >= 1 && node <= size) {
            g_hash_table_add(seen, GINT_TO_POINTER(node));
        }
    }
    return (int)g_hash_table_size(seen);
}

/* The most entries that it holds, if it is right up to there and never holds more; else 0. */
static int find_capacity(Driver *driver, int failing) {
    enum { LEAST_CAPACITY = 4 };
    int holds = 0;
    int fails = 2 * failing;

    while (fails - holds > 1) {
        int size = (holds + fails) / 2;
        g_autoptr(Case) wrong = if_wrong(driver, probe_fill_and_drain(size));
        *(wrong != NULL ? &fails : &holds) = size;
    }

    if (holds < LEAST_CAPACITY || fails == 2 * failing) {
        return 0;
    }
    int kept = entries_kept(driver, 4 * fails);
    return kept <= fails && 2 * kept >= holds ? holds : 0;
}

/* Any number of entries may pass through it, as long as few are in it at once. */
static bool breaks_only_when_grown(Driver *driver, const Case *example) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Case) few_at_once =
        if_wrong(driver, probe_operations(random, 8 * (int)example->operations->len, 0));
    return few_at_once == NULL && operations_peak(example) > 3 && case_returned(example) &&
           example->verdict.given_node != SAID_EMPTY && example->verdict.due_node != SAID_EMPTY;
}

ContainerFault program_drive_container(Program *program) {
    Driver driver = {program, MOST_CHILDREN};
    g_autoptr(Case) seed = find_failure(&driver);
    if (seed == NULL) {
        return (ContainerFault){0};
    }

    int capacity = find_capacity(&driver, operations_peak(seed));
    if (capacity > 0) {
        g_autoptr(Case) full = if_wrong(&driver, probe_fill_and_drain(capacity + 1));
        Case *example = full != NULL ? if_wrong(&driver, up_to_the_fault(full)) : NULL;
        return (ContainerFault){example, "container-full", capacity};
    }

    ContainerFault fault = {.example = shrink(&driver, seed)};
    if (fault.example != NULL && program->exercise->container == CONTAINER_OLDEST &&
        breaks_only_when_grown(&driver, fault.example)) {
        fault.id = "queue-breaks-when-grown";
    }
    return fault;
}
