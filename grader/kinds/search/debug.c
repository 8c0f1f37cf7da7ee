/* One problem as C source, for the program that `pathgrade debug` builds. */
#include "kinds/search/debug.h"

#include "base/asset.h"
#include "base/tree.h"

static void append_edges(GString *out, const char *name, const Graph *graph) {
    g_string_append_printf(out, "const int case_%sfirst[] = {\n", name);
    for (int node = 0; node <= graph->node_count; node++) {
        g_string_append_printf(out, "%d,\n", graph->first[node]);
    }

    g_string_append_printf(out, "};\nconst Edge case_%sedges[] = {\n", name);
    for (int i = 0; i <= graph->arc_count; i++) {
        g_string_append_printf(out, "{%d, %a},\n", graph->arcs[i].to, graph->arcs[i].cost);
    }
    g_string_append(out, "};\n");
}

static GBytes *case_source(const Exercise *search, const Problem *problem) {
    const Graph *graph = problem->graph;
    bool has_goal = search->has_goal;
    GString *out = g_string_new("#include \"search.h\"\n");
    g_string_append_printf(
        out, has_goal ? "Path %s(const Graph *, Node, Node);\n" : "void %s(const Graph *, Node);\n",
        search->name);
    g_string_append(out, "Path case_search(const Graph *graph, Node start, Node goal) {\n");
    g_string_append_printf(out,
                           has_goal ? "return %s(graph, start, goal);\n}\n"
                                    : "%s(graph, start);\nreturn NO_PATH;\n}\n",
                           search->name);
    g_string_append_printf(
        out, "const int case_node_count = %d;\nconst Node case_start = %d, case_goal = %d;\n",
        graph->node_count, problem->start, has_goal ? problem->goal : NO_GOAL);

    g_autoptr(Graph) reversed = graph_reversed(graph);
    append_edges(out, "", graph);
    append_edges(out, "in_", reversed);

    g_string_append(out, "const double case_estimates[] = {\n");
    for (int node = 0; node < graph->node_count; node++) {
        g_string_append_printf(out, "%a,\n", problem_estimate(problem, node));
    }

    g_string_append(out, "};\nconst char *const case_names[] = {\n");
    for (int node = 0; node < graph->node_count; node++) {
        g_autofree char *name = graph_node_name(graph, node);
        g_autofree char *escaped = g_strescape(name, NULL);
        g_string_append_printf(out, "\"%s\",\n", escaped);
    }
    return g_string_free_to_bytes(g_string_append(out, "};\n"));
}

GTree *search_debug_files(const Exercise *search, const Problem *problem) {
    GTree *files = tree_new();
    tree_add(files, "main.c", asset_get("standalone.c"));
    tree_add(files, "case.c", case_source(search, problem));
    return files;
}
