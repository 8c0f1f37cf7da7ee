#include "kinds/suite/operations.h"

#include "base/each.h"
#include "base/heap.h"
#include "run/plan.h"

enum { PRIORITIES = 1000000, OPERATIONS_IN_A_NODE = 8 };

static double key_of(Container container, Operation push, int time) {
    if (container == CONTAINER_LOWEST) {
        return push.priority;
    }
    return container == CONTAINER_OLDEST ? time : -time;
}

static bool may_come_out(const Heap *held, int node, int capacity) {
    if (held->count == 0) {
        return node == SAID_EMPTY;
    }
    return node >= 0 && node < capacity && heap_holds(held, node) &&
           held->entries[held->place[node] - 1].key == held->entries[0].key;
}

/* Each node is pushed at most once, and is below the count of operations. A run that stopped is
 * wrong at the first pop that it did not answer. */
static void judge(const Exercise *exercise, Case *run) {
    Container container = exercise->container;
    const GArray *popped = run->trace->answer;
    int count = (int)operations_of(run)->len;
    g_autoptr(Heap) held = heap_new(count + 1);
    OperationsCase *verdict = operations_case(run);
    int pops = 0;

    for (int time = 0; time < count; time++) {
        Operation operation = g_array_index(operations_of(run), Operation, time);
        verdict->wrong_operation = time;
        if (operation.node != POP) {
            heap_set(held, operation.node, key_of(container, operation, time));
            continue;
        }

        if (pops == ints_count(popped)) {
            return;
        }
        int node = ints_at(popped, pops++);
        if (!may_come_out(held, node, count + 1)) {
            run->symptoms[CRITERION_TESTS] = "test-failed";
            verdict->due_node = held->count > 0 ? held->entries[0].item : SAID_EMPTY;
            verdict->given_node = node;
            return;
        }
        if (held->count > 0) {
            heap_remove(held, node);
        }
    }
}

Case *operations_up_to_fault(const Case *run) {
    int count = (int)operations_of(run)->len;
    return operations_without(run, operations_case(run)->wrong_operation + 1, count);
}

static bool is_pop(const Case *run, int index) {
    return g_array_index(operations_of(run), Operation, index).node == POP;
}

/* The boldest cuts come first. A push and a later pop can often go only together. */
static GPtrArray *shorter_than(const Case *run, int stage G_GNUC_UNUSED) {
    int count = (int)operations_of(run)->len;
    GPtrArray *shorter = cases_new();
    if (operations_case(run)->wrong_operation + 1 < count) {
        g_ptr_array_add(shorter, operations_up_to_fault(run));
    }

    int least = count > SHORT_RUN ? count / 16 : 1;
    for (int length = count / 2; length >= least; length /= 2) {
        for (int first = 0; first + length <= count; first += length) {
            g_ptr_array_add(shorter, operations_without(run, first, first + length));
        }
    }

    for (int pop = 1; count <= SHORT_RUN / 2 && pop < count; pop++) {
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

static void clear(Case *run) {
    g_array_unref(operations_of(run));
}

static Case *copy(const Case *run) {
    return operations_without(run, 0, 0);
}

static void encode(const Case *run, PlanWriter *plan) {
    const Exercise *container = plan->job->exercise;
    const GArray *operations = operations_of(run);

    plan_call(plan, CALL_CONTAINER, container->name);
    plan->head->has_priorities = container->container == CONTAINER_LOWEST;
    plan->entry->operation_count = (int32_t)operations->len;
    plan->entry->operations_at =
        plan_append(plan, operations->data, operations->len * sizeof(Operation));
    plan->work_is_known = true;
}

static const CaseType OPERATIONS_CASE = {.bytes = sizeof(OperationsCase),
                                         .clear = clear,
                                         .copy = copy,
                                         .encode = encode,
                                         .judge = judge,
                                         .stages = 1,
                                         .simpler = shorter_than};

/* Takes the array. */
static Case *case_for_operations(GArray *operations) {
    Case *run = case_new(&OPERATIONS_CASE);
    operations_case(run)->operations = operations;
    run->size = (int)operations->len / OPERATIONS_IN_A_NODE;
    run->longest_answer = (int)operations->len;
    run->is_probe = true;
    return run;
}

static GArray *operations_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Operation));
}

static void add_operation(GArray *operations, int node, int priority) {
    Operation operation = {node, priority};
    g_array_append_val(operations, operation);
}

Case *probe_operations(GRand *random, int count, int push_percent) {
    GArray *operations = operations_new();
    int pushed = 0;
    int held = 0;

    for (int i = 0; i < count; i++) {
        bool pushes = held == 0 || g_rand_int_range(random, 0, 100) < push_percent;
        add_operation(operations, pushes ? ++pushed : POP, g_rand_int_range(random, 0, PRIORITIES));
        held += pushes ? 1 : -1;
    }
    for (; held >= 0; held--) {
        add_operation(operations, POP, 0);
    }

    return case_for_operations(operations);
}

Case *probe_fill_and_drain(int size) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    return probe_operations(random, size, 100);
}

Case *operations_without(const Case *run, int first, int end) {
    GArray *operations = operations_new();
    int pushed = 0;

    for (int i = 0; i < (int)operations_of(run)->len; i++) {
        Operation old = g_array_index(operations_of(run), Operation, i);
        if (i < first || i >= end) {
            add_operation(operations, old.node == POP ? POP : ++pushed, old.priority);
        }
    }

    return case_for_operations(operations);
}

Case *operations_ranked(const Case *run) {
    Case *ranked = operations_without(run, 0, 0);
    const GArray *old = operations_of(run);

    for (guint i = 0; i < old->len; i++) {
        int rank = 1;
        for (guint j = 0; j < old->len; j++) {
            Operation other = g_array_index(old, Operation, j);
            rank += other.node != POP && other.priority < g_array_index(old, Operation, i).priority;
        }
        g_array_index(operations_of(ranked), Operation, i).priority = rank;
    }
    return ranked;
}

int operations_peak(const Case *run) {
    int held = 0;
    int peak = 0;
    for (guint i = 0; i < operations_of(run)->len; i++) {
        held = g_array_index(operations_of(run), Operation, i).node == POP ? MAX(held - 1, 0)
                                                                           : held + 1;
        peak = MAX(peak, held);
    }
    return peak;
}
