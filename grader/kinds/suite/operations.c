#include "kinds/suite/operations.h"

#include "base/each.h"
#include "base/heap.h"
#include "run/plan.h"

#include <math.h>

enum { OPERATIONS_IN_A_NODE = 8 };

static double key_of(PopRule rule, const Operation *push, int time) {
    switch (rule) {
    case POPS_OLDEST:
        return time;
    case POPS_NEWEST:
        return -time;
    case POPS_LOWEST:
        return push->priority;
    case POPS_HIGHEST:
        return -push->priority;
    default:
        return push->node;
    }
}

/* The entry of this node that may come out now, or -1. An entry is known by its push. */
static int entry_for(const Heap *held, const Case *run, int node) {
    for (int i = 0; i < held->count; i++) {
        HeapEntry entry = held->entries[i];
        if (entry.key == held->entries[0].key && operation_at(run, entry.item)->node == node) {
            return entry.item;
        }
    }
    return -1;
}

/* Applies one operation to the model. Returns whether its answer was the one that was `due`. */
static bool follow(Heap *held, PopRule rule, const Case *run, int time, int *due) {
    const Operation *operation = operation_at(run, time);
    int answer = ints_at(run->trace->answer, time);

    if (operation->verb == OPERATION_PUSH) {
        heap_set(held, time, key_of(rule, operation, time));
        return true;
    }
    if (operation->verb == OPERATION_IS_EMPTY) {
        *due = held->count == 0;
        return (answer != 0) == (held->count == 0);
    }

    int entry = entry_for(held, run, answer);
    *due = operation_at(run, held->entries[0].item)->node;
    if (entry >= 0) {
        heap_remove(held, entry);
    }
    return entry >= 0;
}

static int count_obeyed(const Case *run, PopRule rule, bool of_pops_alone, int *due) {
    g_autoptr(Heap) first = heap_new(operations_count(run) + 1);
    g_autoptr(Heap) second = heap_new(operations_count(run) + 1);

    int time = 0;
    for (; time < ints_count(run->trace->answer); time++) {
        const Operation *operation = operation_at(run, time);
        bool is_passed_over = of_pops_alone && operation->verb == OPERATION_IS_EMPTY;
        if (!is_passed_over &&
            !follow(operation->container == 0 ? first : second, rule, run, time, due)) {
            break;
        }
    }
    return time;
}

int operations_obeying(const Case *run, PopRule rule) {
    int due = 0;
    return count_obeyed(run, rule, true, &due);
}

static void judge(const Exercise *exercise, Case *run) {
    static const PopRule rules[] = {[CONTAINER_OLDEST] = POPS_OLDEST,
                                    [CONTAINER_NEWEST] = POPS_NEWEST,
                                    [CONTAINER_LOWEST] = POPS_LOWEST};
    OperationsCase *verdict = operations_case(run);
    int count = operations_count(run);
    int answered = ints_count(run->trace->answer);
    int time = count_obeyed(run, rules[exercise->container], false, &verdict->due);

    verdict->wrong_operation = time;
    verdict->was_answered = time < answered;
    run->wrong_step = verdict->was_answered ? time + 1 : 0;

    /* What stopped the code after a wrong answer is only an effect, and its line may be right. */
    if (verdict->was_answered) {
        run->symptoms[CRITERION_TESTS] = "test-failed";
        run->trace->place.offset = 0;
    } else if (case_returned(run) && time < count) {
        run->symptoms[CRITERION_TESTS] = "log-overwritten";
    }
}

/* Without those from `first` to before `end`, and without any pop that then has nothing to take. */
static Case *without(const Case *run, int first, int end) {
    GArray *operations = g_array_new(FALSE, FALSE, sizeof(Operation));
    int held[MOST_CONTAINERS] = {0};

    for (int i = 0; i < operations_count(run); i++) {
        const Operation *old = operation_at(run, i);
        if ((i >= first && i < end) || (old->verb == OPERATION_POP && held[old->container] == 0)) {
            continue;
        }

        held[old->container] += (old->verb == OPERATION_PUSH) - (old->verb == OPERATION_POP);
        g_array_append_val(operations, *old);
    }
    return case_for_operations(operations);
}

Case *operations_up_to_fault(const Case *run) {
    return without(run, operations_case(run)->wrong_operation + 1, operations_count(run));
}

/* The boldest cuts come first. A push and a later pop can often go only together. */
static void add_shorter(GPtrArray *simpler, const Case *run) {
    int count = operations_count(run);
    int least = count > SHORT_RUN ? count / 16 : 1;

    if (operations_case(run)->wrong_operation + 1 < count) {
        g_ptr_array_add(simpler, operations_up_to_fault(run));
    }
    for (int length = count / 2; length >= least; length /= 2) {
        for (int first = 0; first + length <= count; first += length) {
            g_ptr_array_add(simpler, without(run, first, first + length));
        }
    }

    for (int pop = 1; count <= SHORT_RUN / 2 && pop < count; pop++) {
        g_autoptr(Case) without_pop = without(run, pop, pop + 1);
        for (int push = 0; operation_at(run, pop)->verb == OPERATION_POP && push < pop; push++) {
            if (operation_at(run, push)->verb == OPERATION_PUSH) {
                g_ptr_array_add(simpler, without(without_pop, push, push + 1));
            }
        }
    }

    /* A long run is mostly one thing again and again, so it is cut from the front. */
    for (int length = least - 1; length > 0; length /= 2) {
        g_ptr_array_add(simpler, without(run, 0, length));
    }
}

static int rank_of(const Case *run, double priority) {
    int rank = 1;

    for (int i = 0; i < operations_count(run); i++) {
        rank += operation_at(run, i)->verb == OPERATION_PUSH &&
                operation_at(run, i)->priority < priority;
    }
    return rank;
}

typedef enum {
    STAGE_SHORTER,
    STAGE_ONE_CONTAINER,
    STAGE_NODES_IN_ORDER,
    STAGE_RANKS,
    STAGE_COUNT
} Stage;

/* The same calls with plainer arguments. NULL if they are as plain already. */
static Case *tidied(const Case *run, Stage stage) {
    g_autoptr(Case) tidy = without(run, 0, 0);
    int pushes = 0;
    bool has_changed = false;

    for (int i = 0; i < operations_count(run); i++) {
        Operation *operation = operation_at(tidy, i);
        Operation before = *operation;
        bool is_push = operation->verb == OPERATION_PUSH;

        if (stage == STAGE_ONE_CONTAINER) {
            operation->container = 0;
        } else if (is_push && stage == STAGE_NODES_IN_ORDER) {
            operation->node = ++pushes;
        } else if (is_push && operations_count(run) <= SHORT_RUN) {
            operation->priority = rank_of(run, before.priority);
        }
        has_changed |= operation->container != before.container || operation->node != before.node ||
                       operation->priority != before.priority;
    }
    return has_changed ? g_steal_pointer(&tidy) : NULL;
}

static GPtrArray *simpler(const Case *run, int stage) {
    GPtrArray *cases = cases_new();
    Case *tidy = stage != STAGE_SHORTER ? tidied(run, (Stage)stage) : NULL;

    if (stage == STAGE_SHORTER) {
        add_shorter(cases, run);
    } else if (tidy != NULL) {
        g_ptr_array_add(cases, tidy);
    }
    return cases;
}

static void clear(Case *run) {
    g_array_unref(operations_case(run)->operations);
}

static Case *copy(const Case *run) {
    return without(run, 0, 0);
}

static void encode(const Case *run, PlanWriter *plan) {
    const Exercise *container = plan->job->exercise;
    const GArray *operations = operations_case(run)->operations;

    plan_call(plan, CALL_CONTAINER, container->name);
    plan->head->has_priorities = container->container == CONTAINER_LOWEST;
    plan->entry->input_count = (int32_t)operations->len;
    plan->entry->input_at =
        plan_append(plan, operations->data, operations->len * sizeof(Operation));
    plan->work_is_known = true;
}

static bool is_ordinary(const Case *run) {
    return operations_case(run)->is_ordinary;
}

Case *case_for_operations(GArray *operations) {
    static const CaseType type = {.leaks_when_wrong = true,
                                  .bytes = sizeof(OperationsCase),
                                  .clear = clear,
                                  .copy = copy,
                                  .encode = encode,
                                  .judge = judge,
                                  .is_ordinary = is_ordinary,
                                  .stages = STAGE_COUNT,
                                  .simpler = simpler};

    Case *run = case_new(&type);
    operations_case(run)->operations = operations;
    run->size = (int)operations->len / OPERATIONS_IN_A_NODE;
    run->longest_answer = (int)operations->len;
    return run;
}

int operations_peak(const Case *run) {
    int held[MOST_CONTAINERS] = {0};
    int peak = 0;

    for (int i = 0; i < operations_count(run); i++) {
        const Operation *operation = operation_at(run, i);
        held[operation->container] +=
            (operation->verb == OPERATION_PUSH) - (operation->verb == OPERATION_POP);
        peak = MAX(peak, held[operation->container]);
    }
    return peak;
}
