/* The main program that `pathgrade debug` builds round one search and one case. It has none of
 * the harness's tricks, so gdb and valgrind see an ordinary program. */
#include "search.h"

/* As in reverse.h, which a course may lack. */
int graph_in_degree(const Graph *graph, Node node);
Edge graph_in_edge(const Graph *graph, Node node, int index);

#include <stdio.h>
#include <stdlib.h>

/* From the generated case.c. */
Path case_search(const Graph *graph, Node start, Node goal);
extern const int case_node_count;
extern const Node case_start;
extern const Node case_goal;
extern const int case_first[];
extern const Edge case_edges[];
extern const int case_in_first[];
extern const Edge case_in_edges[];
extern const double case_estimates[];
extern const char *const case_names[];

struct Graph {
    int visits;
};

static Graph the_graph;

/* abort() stops gdb here, with the wrong call one frame or two up. */
static void require(int holds, const char *function, const char *what, int value) {
    if (!holds) {
        printf("%s was given a wrong %s: %d\n", function, what, value);
        abort();
    }
}

static void require_node(const char *function, Node node) {
    require(node >= 0 && node < case_node_count, function, "node", node);
}

int graph_node_count(const Graph *graph __attribute__((unused))) {
    return case_node_count;
}

int graph_edge_count(const Graph *graph __attribute__((unused))) {
    return case_first[case_node_count];
}

int graph_degree(const Graph *graph __attribute__((unused)), Node node) {
    require_node(__func__, node);
    return case_first[node + 1] - case_first[node];
}

Edge graph_edge(const Graph *graph, Node node, int index) {
    require(index >= 0 && index < graph_degree(graph, node), __func__, "index", index);
    return case_edges[case_first[node] + index];
}

int graph_in_degree(const Graph *graph __attribute__((unused)), Node node) {
    require_node(__func__, node);
    return case_in_first[node + 1] - case_in_first[node];
}

Edge graph_in_edge(const Graph *graph, Node node, int index) {
    require(index >= 0 && index < graph_in_degree(graph, node), __func__, "index", index);
    return case_in_edges[case_in_first[node] + index];
}

double graph_estimate(const Graph *graph __attribute__((unused)), Node node) {
    require_node(__func__, node);
    return case_estimates[node];
}

void graph_visit(const Graph *graph __attribute__((unused)), Node node) {
    require_node(__func__, node);
    printf("visit %d: %s, which is node %d\n", ++the_graph.visits, case_names[node], node);
}

int main(void) {
    (void)setvbuf(stdout, NULL, _IONBF, 0);
    Path path = case_search(&the_graph, case_start, case_goal);
    if (case_goal == NO_NODE) {
        return 0;
    }

    printf("path:%s", path.length == 0 ? " none" : "");
    for (int i = 0; i < path.length; i++) {
        Node node = path.nodes[i];
        printf(" %s", node >= 0 && node < case_node_count ? case_names[node] : "?");
    }

    printf("\n");
    free(path.nodes);
    return 0;
}
