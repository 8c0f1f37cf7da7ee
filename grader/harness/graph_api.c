/* search.h, for student code. A wrong argument ends the case with a plain message. */
#include "base/distance.h"
#include "exercises/include/reverse.h"
#include "harness/frames.h"
#include "harness/stop.h"

enum { MOST_DEPTHS_COUNTED = 12 };

static const PlanCase *check_graph(const char *function, const Graph *graph) {
    if (graph == NULL || graph != harness.graph) {
        stop_case(END_BAD_ARGUMENT, 0, "%s was given %s, not the graph of this call", function,
                  graph == NULL ? "NULL" : "some other pointer");
    }
    count_call();
    return &graph->plan;
}

/* These run for every edge. A call to them would cost as much as their work. */
#define INLINED inline __attribute__((always_inline))

static INLINED const PlanCase *check_node(const char *function, const Graph *graph, Node node) {
    const PlanCase *plan = check_graph(function, graph);
    if (node < 0 || node >= plan->node_count) {
        stop_case(END_BAD_ARGUMENT, 0, "%s was given node %d%s, and the nodes are 0 to %d",
                  function, node, node == NO_NODE ? " (NO_NODE)" : "", plan->node_count - 1);
    }
    return plan;
}

EXPORT int graph_node_count(const Graph *graph) {
    return check_graph(__func__, graph)->node_count;
}

EXPORT int graph_edge_count(const Graph *graph) {
    return check_graph(__func__, graph)->edge_count;
}

/* Only a call deeper than all before it is looked at: unwinding is slow. */
static void note_stack_depth(const char *frame) {
    static const char *deepest;
    Record *record = harness.record;
    if (harness.repeating || under_memcheck()) {
        return;
    }

    if (record->stack_depths == 0 ||
        (frame < deepest && record->stack_depths < MOST_DEPTHS_COUNTED)) {
        record->recursed = record->recursed || (record->stack_depths > 0 && student_is_recursing());
        record->stack_depths++;
        deepest = frame;
    }
}

static int degree_in(uint64_t first_at, Node node) {
    const int *first = plan_at(first_at);
    return first[node + 1] - first[node];
}

static INLINED Edge edge_in(const char *function, uint64_t first_at, uint64_t edges_at, Node node,
                            int index) {
    int degree = degree_in(first_at, node);
    if (index < 0 || index >= degree) {
        stop_case(END_BAD_ARGUMENT, 0, "%s was asked for index %d of a node with %d edge%s",
                  function, index, degree, degree == 1 ? "" : "s");
    }

    harness.record->read_an_edge = true;
    if (harness.was_read != NULL && !harness.was_read[node]) {
        harness.was_read[node] = true;
        harness.record->nodes_read++;
    }
    if (harness.plan->any_order) {
        note_stack_depth(__builtin_frame_address(0));
    }

    const int *first = plan_at(first_at);
    return ((const Edge *)plan_at(edges_at))[first[node] + index];
}

EXPORT int graph_degree(const Graph *graph, Node node) {
    return degree_in(check_node(__func__, graph, node)->first_at, node);
}

EXPORT Edge graph_edge(const Graph *graph, Node node, int index) {
    const PlanCase *plan = check_node(__func__, graph, node);
    return edge_in(__func__, plan->first_at, plan->edges_at, node, index);
}

EXPORT int graph_in_degree(const Graph *graph, Node node) {
    return degree_in(check_node(__func__, graph, node)->in_first_at, node);
}

EXPORT Edge graph_in_edge(const Graph *graph, Node node, int index) {
    const PlanCase *plan = check_node(__func__, graph, node);
    return edge_in(__func__, plan->in_first_at, plan->in_edges_at, node, index);
}

EXPORT double graph_estimate(const Graph *graph, Node node) {
    const PlanCase *plan = check_node(__func__, graph, node);
    if (plan->estimates_at != 0) {
        return ((const double *)plan_at(plan->estimates_at))[node];
    }
    return distance_between((Heuristic)plan->heuristic, plan->width, node, plan->goal);
}

EXPORT void graph_visit(const Graph *graph, Node node) {
    const PlanCase *plan = check_node(__func__, graph, node);
    Record *record = harness.record;
    if (harness.repeating) {
        return;
    }

    if (record->visit_count >= plan->visit_cap && harness.plan->any_order) {
        return;
    }
    if (record->visit_count >= plan->visit_cap) {
        stop_case(END_ENDLESS, 0, "visits");
    }
    note_stack_depth(__builtin_frame_address(0));
    record_visits()[record->visit_count++] = node;
    if (harness.take_moment != NULL) {
        harness.take_moment(MOMENT_VISIT);
    }
}
