#include "kinds/suite/container.h"

#include "base/heap.h"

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

void container_judge(Container container, Case *run) {
    const GArray *popped = run->trace->path;
    int count = (int)run->operations->len;
    g_autoptr(Heap) held = heap_new(count + 1);
    Verdict *verdict = &run->verdict;
    int pops = 0;

    for (int time = 0; time < count; time++) {
        Operation operation = g_array_index(run->operations, Operation, time);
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
            verdict->symptoms[CRITERION_TESTS] = "test-failed";
            verdict->due_node = held->count > 0 ? held->entries[0].item : SAID_EMPTY;
            verdict->given_node = node;
            return;
        }
        if (held->count > 0) {
            heap_remove(held, node);
        }
    }
}
