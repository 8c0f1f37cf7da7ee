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

    memcpy(pointer, &function, sizeof function);
}

static int32_t perform(Operation operation, void *container) {
    if (operation.verb == OPERATION_POP) {
        return calls.pop(container);
    }
    if (operation.verb == OPERATION_IS_EMPTY) {
        return calls.is_empty(container);
    }

    if (harness.plan->has_priorities) {
        calls.push_at(container, operation.node, operation.priority);
    } else {
        calls.push(container, operation.node);
    }
    return 0;
}

/* The count of answers tells the grader in which call the code stopped. */
static void drive(const PlanCase *plan) {
    const Operation *operations = plan_at(plan->input_at);
    void *containers[MOST_CONTAINERS] = {NULL};
    bool is_made[MOST_CONTAINERS] = {false};

    for (int i = 0; i < plan->input_count; i++) {
        int which = operations[i].container;
        if (!is_made[which]) {
            containers[which] = calls.new();
            is_made[which] = true;
        }

        int32_t answer = perform(operations[i], containers[which]);
        if (!harness.repeating) {
            record_visits()[harness.record->answer_length++] = answer;
        }
    }

    for (int which = 0; which < MOST_CONTAINERS; which++) {
        if (is_made[which]) {
            calls.free(containers[which]);
        }
    }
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
