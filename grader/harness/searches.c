/* Calls a search or path_from_parents, and copies out the path that it returns. */
#include "harness/calls.h"
#include "harness/cases.h"
#include "harness/heap.h"
#include "harness/stop.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <valgrind/memcheck.h>

static Path (*search)(const Graph *graph, Node start, Node goal);
static void (*traversal)(const Graph *graph, Node start);

static Path (*path_builder)(const Node *parent, Node start, Node goal);

static Path build_path(const Graph *graph, Node start, Node goal) {
    return path_builder(plan_at(graph->plan.input_at), start, goal);
}

static Path traverse(const Graph *graph, Node start, Node goal __attribute__((unused))) {
    traversal(graph, start);
    return NO_PATH;
}

static PathState inspect(Path path, int longest) {
    size_t size = 0;
    if (path.nodes == NULL) {
        return path.length == 0 ? PATH_READ : PATH_BAD_LENGTH;
    }
    if (!heap_block_size(path.nodes, &size)) {
        return PATH_NOT_FROM_MALLOC;
    }

    bool fits = path.length >= 0 && (size_t)path.length * sizeof(Node) <= size;
    return fits && path.length <= longest ? PATH_READ : PATH_BAD_LENGTH;
}

static void log_path(Path path, PathState state) {
    Record *record = harness.record;
    record->path_state = (int32_t)state;
    if (state != PATH_READ) {
        record->code = path.length;
    } else if (path.length > 0) {
        memcpy(record_visits() + record->visit_count, path.nodes,
               (size_t)path.length * sizeof(Node));
        record->answer_length = path.length;
    }
}

static int64_t now_us(void) {
    struct timespec now = {0};
    if (!under_memcheck()) {
        clock_gettime(CLOCK_MONOTONIC, &now);
    }
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void call_search(const PlanCase *plan) {
    int64_t began_us = now_us();
    harness.graph = (const Graph *)plan;

    Path path = search(harness.graph, plan->start, plan->goal);
    harness.graph = NULL;
    harness.record->microseconds = (int32_t)(now_us() - began_us);
    if (under_memcheck()) {
        if (path.nodes != NULL && path.length > 0 && path.length <= plan->visit_cap) {
            (void)VALGRIND_CHECK_MEM_IS_DEFINED(path.nodes, (size_t)path.length * sizeof(Node));
        }
        free(path.nodes);
        return;
    }

    PathState state = inspect(path, plan->visit_cap);
    if (!harness.repeating) {
        log_path(path, state);
    }
    if (state != PATH_NOT_FROM_MALLOC) {
        free(path.nodes);
    }
}

/* The marks are mapped, so that they are no part of the heap that is measured. */
static void run_case(const PlanCase *plan) {
    size_t size = (size_t)plan->node_count;
    if (plan->counts_nodes) {
        harness.was_read =
            mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (harness.was_read == MAP_FAILED) {
            stop_case(END_MEMORY_LIMIT, harness.plan->memory_mb, "%s", "");
        }
    }

    case_measure(call_search, plan);
    if (plan->counts_nodes) {
        munmap(harness.was_read, size);
        harness.was_read = NULL;
    }
}

void searches_run(void *function) {
    memcpy(&search, &function, sizeof search);
    if (harness.plan->call == CALL_TRAVERSAL) {
        memcpy(&traversal, &function, sizeof traversal);
        search = traverse;
    } else if (harness.plan->call == CALL_PATH) {
        memcpy(&path_builder, &function, sizeof path_builder);
        search = build_path;
    }
    cases_run(run_case, harness.plan->case_count);
}
