#include "kinds/search/probes.h"

enum { PRIORITIES = 1000000 };

static void link_mesh(GArray *links, int size) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int node = 0; node < size; node++) {
        links_add(links, node, (node + 1) % size, g_rand_int_range(random, 1, 10));
        for (int i = 0; i < 2; i++) {
            int to = (node + g_rand_int_range(random, 2, size)) % size;
            links_add(links, node, to, g_rand_int_range(random, 1, 10));
        }
    }
}

Case *probe_graph(const Exercise *search, ProbeShape shape, int size) {
    /* Costs are tiny, so that a long line never reaches a small "infinity". */
    const double cost = 1.0 / 1024;
    const int node_counts[] = {
        [PROBE_LINE] = size, [PROBE_STAR] = size + 2, [PROBE_MESH] = size + 1};
    int node_count = node_counts[shape];

    g_autoptr(GArray) links = links_new();
    if (shape == PROBE_MESH) {
        link_mesh(links, size);
    }
    for (int node = 1; shape == PROBE_LINE && node < size; node++) {
        links_add(links, node - 1, node, cost);
    }
    for (int node = 1; shape == PROBE_STAR && node <= size; node++) {
        links_add(links, 0, node, 1);
    }

    g_autoptr(Graph) graph = graph_from_links(node_count, links, NULL);
    g_autoptr(Problem) problem =
        problem_on_graph(graph, 0, search->kind == KIND_TRAVERSAL ? NO_GOAL : node_count - 1, NULL);
    Case *run = case_for_problem(NULL, problem);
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

    Case *run = case_for_operations(operations);
    run->is_probe = true;
    return run;
}

Case *probe_fill_and_drain(int size) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    return probe_operations(random, size, 100);
}

Case *operations_without(const Case *run, int first, int end) {
    GArray *operations = operations_new();
    int pushed = 0;

    for (int i = 0; i < (int)run->operations->len; i++) {
        Operation old = g_array_index(run->operations, Operation, i);
        if (i < first || i >= end) {
            add_operation(operations, old.node == POP ? POP : ++pushed, old.priority);
        }
    }

    Case *shorter = case_for_operations(operations);
    shorter->is_probe = true;
    return shorter;
}

Case *operations_ranked(const Case *run) {
    Case *ranked = operations_without(run, 0, 0);
    const GArray *old = run->operations;

    for (guint i = 0; i < old->len; i++) {
        int rank = 1;
        for (guint j = 0; j < old->len; j++) {
            Operation other = g_array_index(old, Operation, j);
            rank += other.node != POP && other.priority < g_array_index(old, Operation, i).priority;
        }
        g_array_index(ranked->operations, Operation, i).priority = rank;
    }
    return ranked;
}

int operations_peak(const Case *run) {
    int held = 0;
    int peak = 0;
    for (guint i = 0; i < run->operations->len; i++) {
        held =
            g_array_index(run->operations, Operation, i).node == POP ? MAX(held - 1, 0) : held + 1;
        peak = MAX(peak, held);
    }
    return peak;
}
