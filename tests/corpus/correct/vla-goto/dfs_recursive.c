/* Mutual recursion, in which the loop over edges recurses too: the stack grows by a different
 * amount at each step. It leaves by longjmp. */
#include "path.h"
#include <setjmp.h>

static jmp_buf arrived;
static Path result;

static void try_edges(const Graph *graph, Node u, int i, Node start, Node goal, Node *parent);

static void enter(const Graph *graph, Node u, Node start, Node goal, Node *parent) {
    graph_visit(graph, u);
    if (u == goal) {
        result = path_from_parents(parent, start, goal);
        longjmp(arrived, 1);
    }
    try_edges(graph, u, 0, start, goal, parent);
}

static void try_edges(const Graph *graph, Node u, int i, Node start, Node goal, Node *parent) {
    if (i == graph_degree(graph, u))
        return;
    Node v = graph_edge(graph, u, i).to;
    if (parent[v] == NO_NODE) {
        parent[v] = u;
        enter(graph, v, start, goal, parent);
    }
    try_edges(graph, u, i + 1, start, goal, parent);
}

Path dfs_recursive(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    Node parent[n];
    for (int v = 0; v < n; v++)
        parent[v] = v == start ? v : NO_NODE;
    if (setjmp(arrived))
        return result;
    enter(graph, start, start, goal, parent);
    return NO_PATH;
}
