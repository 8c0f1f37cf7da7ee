/* Valgrind translates code when it first runs, and a child inherits its parent's translations. So
 * the server goes once through what every child will do, and spares each of them that work. */
#include "base/distance.h"
#include "exercises/include/path.h"
#include "exercises/include/pqueue.h"
#include "exercises/include/queue.h"
#include "exercises/include/stack.h"
#include "harness/calls.h"
#include "harness/cases.h"
#include "harness/child.h"
#include "harness/frames.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

/* Enough for each container to grow. */
enum { NODE_COUNT = 40 };

/* No solution: on a line of nodes, it only calls what a search would. */
static Path walk_line(const Graph *graph, Node start, Node goal) {
    Node *parent = calloc((size_t)graph_node_count(graph), sizeof(Node));
    Queue *queue = queue_new();
    Stack *stack = stack_new();
    PQueue *pqueue = pqueue_new();

    for (Node node = start; graph_degree(graph, node) > 0; node++) {
        graph_visit(graph, node);
        parent[graph_edge(graph, node, 0).to] = node;
        queue_push(queue, node);
        stack_push(stack, node);
        pqueue_push(pqueue, node, graph_estimate(graph, node * 7 % NODE_COUNT));
    }

    while (!queue_is_empty(queue) && !stack_is_empty(stack) && !pqueue_is_empty(pqueue)) {
        queue_pop(queue);
        stack_pop(stack);
        pqueue_pop(pqueue);
    }

    Path path = path_from_parents(parent, start, goal);
    free(parent);
    queue_free(queue);
    stack_free(stack);
    pqueue_free(pqueue);
    return path;
}

static void format_a_message(void **state __attribute__((unused))) {
    char text[80] = "";
    assert_true(snprintf(text, sizeof text, "%s %d, %g", "text", NODE_COUNT, 0.5) > 0);
}

typedef struct {
    int first[NODE_COUNT + 1];
    Edge edges[NODE_COUNT];
    struct sock_filter filter[2];
} Line;

enum {
    LINE_AT = sizeof(Plan) + HEURISTIC_COUNT * sizeof(PlanCase),
    PLAN_BYTES = LINE_AT + sizeof(Line)
};

static Plan *plan_for_line(const char *library) {
    Plan *plan = calloc(1, PLAN_BYTES);
    Line *line = (Line *)((char *)plan + LINE_AT);
    for (Node node = 0; node < NODE_COUNT; node++) {
        line->first[node] = line->first[node + 1] = node;
        line->edges[node] = (Edge){node + 1, 1};
    }

    /* A filter that lets every call through. */
    line->filter[0] = (struct sock_filter)BPF_STMT(BPF_LD | BPF_IMM, FILTER_OWN_PID);
    line->filter[1] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    plan->filter_at = LINE_AT + offsetof(Line, filter);
    plan->filter_bytes = sizeof line->filter;

    (void)snprintf(plan->object, sizeof plan->object, "%s", library);
    plan->memory_mb = 1;
    plan->log_bytes = sizeof(LogHeader) + HEURISTIC_COUNT * record_size(0, NODE_COUNT, NODE_COUNT);
    for (; plan->case_count < HEURISTIC_COUNT; plan->case_count++) {
        plan->cases[plan->case_count] = (PlanCase){.node_count = NODE_COUNT,
                                                   .goal = NODE_COUNT - 1,
                                                   .width = NODE_COUNT,
                                                   .heuristic = plan->case_count,
                                                   .visit_cap = NODE_COUNT,
                                                   .call_budget = INT64_MAX,
                                                   .first_at = LINE_AT,
                                                   .edges_at = LINE_AT + offsetof(Line, edges)};
    }

    return plan;
}

static void begin_log(void) {
    memset(harness.log, 0, harness.plan->log_bytes);
    cases_open_first_record();
}

/* Whether the plan and the log are mapped. What else fails, fails again in the first child. */
static bool set_up_as_a_child(const Plan *plan) {
    int plan_fd = memfd_create("plan", 0);
    int log_fd = memfd_create("log", 0);
    int nowhere = open("/dev/null", O_WRONLY);

    if (write(plan_fd, plan, PLAN_BYTES) == PLAN_BYTES &&
        ftruncate(log_fd, (off_t)plan->log_bytes) == 0) {
        child_set_up(plan_fd, log_fd, nowhere);
    }

    close(plan_fd);
    close(log_fd);
    close(nowhere);
    return harness.plan != NULL && harness.log != NULL;
}

void rehearse(const char *library) {
    const struct CMUnitTest test = cmocka_unit_test(format_a_message);
    Path (*search)(const Graph *, Node, Node) = walk_line;

    void *entry = NULL;
    memcpy(&entry, &search, sizeof entry);

    Harness before = harness;
    Plan *plan = plan_for_line(library);
    if (set_up_as_a_child(plan)) {
        child_load(SUITE_ENTRY);
        searches_run(entry);
        begin_log();
        suite_run_tests(&test, 1, NULL, NULL);
        munmap(harness.log, plan->log_bytes);
        munmap((Plan *)harness.plan, PLAN_BYTES);
    }

    free(plan);
    frames_forget_code();
    harness = before;

    /* We ask for leaks after each call. With XML, only this stops another search at each exit. */
    VALGRIND_CLO_CHANGE("--leak-check=no");
}
