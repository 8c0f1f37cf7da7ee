/* Drives a queue, a stack or a priority queue, and logs what comes out. */
#include "harness/calls.h"
#include "harness/cases.h"
#include "harness/stop.h"

#include <stdio.h>
#include <string.h>

static struct {
    void *(*new)(void);
    void (*free)(void *container);
    bool (*is_empty)(const void *container);
    Node (*pop)(void *container);
    void (*push)(void *container, Node node);
    void (*push_at)(void *container, Node node, double priority);
} calls;

static void take(void *(*load)(const char *name), void *pointer, const char *verb) {
    char name[sizeof harness.plan->function + 16];
    (void)snprintf(name, sizeof name, "%s_%s", harness.plan->function, verb);

    void *function = load(name);
    if (function == NULL) {
        stop_case(END_NOT_LOADED, 0, "undefined symbol: %s", name);
    }
    memcpy(pointer, &function, sizeof function);
}

/* One that should be empty is only asked whether it is. */
static Node pop(void *container, int held) {
    if (calls.is_empty(container)) {
        return SAID_EMPTY;
    }
    return held > 0 ? calls.pop(container) : SAID_NOT_EMPTY;
}

static void drive(const PlanCase *plan) {
    const Operation *operations = plan_at(plan->operations_at);
    void *container = calls.new();
    int held = 0;
    harness.record->answer_length = 0;

    for (int i = 0; i < plan->operation_count; i++) {
        Operation operation = operations[i];
        if (operation.node == POP) {
            Node popped = pop(container, held);
            record_visits()[harness.record->answer_length++] = popped;
            held -= held > 0;
        } else if (harness.plan->has_priorities) {
            calls.push_at(container, operation.node, operation.priority);
            held++;
        } else {
            calls.push(container, operation.node);
            held++;
        }
    }
    calls.free(container);
}

static void run_case(const PlanCase *plan) {
    case_measure(drive, plan);
}

void containers_run(void *(*load)(const char *name)) {
    take(load, &calls.new, "new");
    take(load, &calls.free, "free");
    take(load, &calls.is_empty, "is_empty");
    take(load, &calls.pop, "pop");
    take(load, &calls.push, "push");
    take(load, &calls.push_at, "push");
    cases_run(run_case, harness.plan->case_count);
}
