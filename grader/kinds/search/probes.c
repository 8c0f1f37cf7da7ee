#include "kinds/search/probes.h"

#include "kinds/search/cases.h"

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
        problem_on_graph(graph, 0, search->has_goal ? node_count - 1 : NO_GOAL, NULL);
    Case *run = case_for_problem(NULL, problem);
    run->is_probe = true;
    return run;
}
