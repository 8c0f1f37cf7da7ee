/* Tree records in a linked stack, with a bit set of explored nodes. */
#include "tree.h"

static int has(const unsigned char *set, Node v) {
    return set[v / 8] >> v % 8 & 1;
}

Path dfs(const Graph *graph, Node start, Node goal) {
    unsigned char *explored = calloc(graph_node_count(graph) / 8 + 1, 1);
    Record *all = NULL, *found = NULL;
    Record *top = sprout(&all, NULL, start, 0);
    while (top && !found) {
        Record *r = top;
        top = r->next;
        if (has(explored, r->state))
            continue;
        explored[r->state / 8] |= 1 << r->state % 8;
        graph_visit(graph, r->state);
        if (r->state == goal)
            found = r;
        for (int i = 0; !found && i < graph_degree(graph, r->state); i++) {
            Node v = graph_edge(graph, r->state, i).to;
            if (has(explored, v))
                continue;
            Record *child = sprout(&all, r, v, 1);
            child->next = top;
            top = child;
        }
    }
    free(explored);
    return harvest(all, found);
}
