/* Tree records in a linked queue. Tests the goal on discovery, and visits it there and then. */
#include "tree.h"

Path bfs(const Graph *graph, Node start, Node goal) {
    Record *all = NULL, *root = sprout(&all, NULL, start, 0);
    if (start == goal) {
        graph_visit(graph, goal);
        return harvest(all, root);
    }
    char *reached = calloc(graph_node_count(graph), 1);
    reached[start] = 1;

    Record *tail = root;
    for (Record *r = root; r; r = r->next) {
        graph_visit(graph, r->state);
        for (int i = 0; i < graph_degree(graph, r->state); i++) {
            Node v = graph_edge(graph, r->state, i).to;
            if (reached[v])
                continue;
            reached[v] = 1;
            tail->next = sprout(&all, r, v, 1);
            tail = tail->next;
            if (v == goal) {
                graph_visit(graph, goal);
                free(reached);
                return harvest(all, tail);
            }
        }
    }
    free(reached);
    return harvest(all, NULL);
}
