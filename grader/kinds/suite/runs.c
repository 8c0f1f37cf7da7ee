#include "kinds/suite/runs.h"

#include "kinds/suite/block.h"
#include "kinds/suite/operations.h"

#include <math.h>

/* More entries than any search of the course puts on its frontier. */
enum { LONG_RUN_ENTRIES = 12000, LONG_RUN_SIZE = 10000, STEADY_RUN_ENTRIES = 1100 };

enum { NODES = 10000, PRIORITIES = 1000000 };

typedef struct {
    GRand *random;
    GArray *operations;
    int held[MOST_CONTAINERS];
    int container;   /* that the next call goes to */
    bool is_awkward; /* Nodes repeat, and priorities tie or are not whole. */
} Run;

static Run run_begin(GRand *random) {
    return (Run){.random = random, .operations = g_array_new(FALSE, FALSE, sizeof(Operation))};
}

static int draw(const Run *run, int end) {
    return g_rand_int_range(run->random, 0, end);
}

static void call(Run *run, Verb verb) {
    static const double awkward[] = {0, 0.25, 0.5, 0.75, 1, -0.5, -3, 1e-3, 3e9, 5e9, INFINITY};
    Operation operation = {.verb = (int16_t)verb, .container = (int16_t)run->container};

    if (verb == OPERATION_PUSH) {
        operation.node = draw(run, run->is_awkward ? 4 : NODES);
        operation.priority =
            run->is_awkward ? awkward[draw(run, G_N_ELEMENTS(awkward))] : draw(run, PRIORITIES);
    }
    run->held[run->container] += (verb == OPERATION_PUSH) - (verb == OPERATION_POP);
    g_array_append_val(run->operations, operation);
}

/* One push or pop, which leaves at least `kept` entries. */
static void push_or_pop(Run *run, int push_percent, int kept) {
    bool pushes = run->held[run->container] <= kept || draw(run, 100) < push_percent;
    call(run, pushes ? OPERATION_PUSH : OPERATION_POP);
}

static void pop_down_to(Run *run, int kept) {
    while (run->held[run->container] > kept) {
        call(run, OPERATION_POP);
    }
    call(run, OPERATION_IS_EMPTY);
}

/* A few entries, and no edge: it is never emptied, and need not grow much. */
static Case *ordinary_run(GRand *random) {
    Run run = run_begin(random);

    call(&run, OPERATION_IS_EMPTY);
    for (int pushes = 3 + draw(&run, 2); pushes > 0; pushes--) {
        call(&run, OPERATION_PUSH);
    }
    for (int more = draw(&run, 5); more > 0; more--) {
        push_or_pop(&run, 50, 1);
    }
    pop_down_to(&run, 1);

    Case *made = case_for_operations(run.operations);
    operations_case(made)->is_ordinary = true;
    return made;
}

static Case *mixed_run(GRand *random, int length, int containers, bool is_awkward) {
    Run run = run_begin(random);
    int push_percent = 45 + draw(&run, 35);
    run.is_awkward = is_awkward;

    for (int i = 0; i < length; i++) {
        run.container = draw(&run, containers);
        push_or_pop(&run, push_percent, 0);
        if (draw(&run, 4) == 0) {
            call(&run, OPERATION_IS_EMPTY);
        }
    }

    /* A second container is freed with its entries still in it. */
    run.container = 0;
    pop_down_to(&run, 0);
    return case_for_operations(run.operations);
}

/* Pops among the pushes make a ring grow while it is wrapped round. */
static Case *long_run(GRand *random) {
    Run run = run_begin(random);

    while (run.held[0] < LONG_RUN_ENTRIES) {
        push_or_pop(&run, run.held[0] < LONG_RUN_ENTRIES / 8 ? 80 : 100, 1);
    }
    pop_down_to(&run, 0);

    Case *made = case_for_operations(run.operations);
    made->size = LONG_RUN_SIZE;
    return made;
}

/* It holds one entry at a time, so a ring goes round and round and never grows. */
static Case *steady_run(GRand *random) {
    Run run = run_begin(random);
    for (int i = 0; i < STEADY_RUN_ENTRIES; i++) {
        call(&run, OPERATION_PUSH);
        pop_down_to(&run, 0);
    }

    Case *made = case_for_operations(run.operations);
    made->size = LONG_RUN_SIZE;
    return made;
}

void runs_add_cases(const Exercise *container G_GNUC_UNUSED, GRand *random, int count,
                    GPtrArray *cases) {
    for (int i = 0; i < count; i++) {
        family_add(cases, "random-short-runs", ordinary_run(random));
    }
    for (int i = 0; i < count; i++) {
        family_add(cases, "random-mixed-runs", mixed_run(random, 4 + i * i % 240, 1, false));
    }
    for (int i = 0; i < count; i++) {
        family_add(cases, "random-awkward-runs",
                   mixed_run(random, 6 + i % 32, 1 + i % MOST_CONTAINERS, true));
    }
    family_add(cases, "random-long-run", long_run(random));
    family_add(cases, "random-long-run", steady_run(random));
}

Case *probe_fill_and_drain(int size) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Run run = run_begin(random);

    for (int i = 0; i < size; i++) {
        call(&run, OPERATION_PUSH);
        g_array_index(run.operations, Operation, i).node = i + 1;
    }

    while (run.held[0] > 0) {
        call(&run, OPERATION_IS_EMPTY);
        call(&run, OPERATION_POP);
    }

    Case *probe = case_for_operations(run.operations);
    probe->is_probe = true;
    return probe;
}

Case *probe_few_at_once(int count) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Run run = run_begin(random);

    for (int i = 0; i < count; i++) {
        push_or_pop(&run, 0, 0);
    }
    return case_for_operations(run.operations);
}
