/* A sorted linked list of tree records, ties first in. It reopens: a record is stale when it is
 * no longer its node's best one. */
#include "tree.h"

static void insert_sorted(Record **link, Record *r) {
    while (*link && (*link)->key <= r->key)
        link = &(*link)->next;
    r->next = *link;
    *link = r;
}

Path astar(const Graph *graph, Node start, Node goal) {
    Record **best = calloc(graph_node_count(graph), sizeof *best);
    Record *all = NULL, *found = NULL;
    Record *list = best[start] = sprout(&all, NULL, start, 0);
    while (list && !found) {
        Record *r = list;
        list = r->next;
        if (r != best[r->state])
            continue;
        graph_visit(graph, r->state);
        if (r->state == goal)
            found = r;
        for (int i = 0; !found && i < graph_degree(graph, r->state); i++) {
            Edge e = graph_edge(graph, r->state, i);
            if (best[e.to] && best[e.to]->g <= r->g + e.cost)
                continue;
            Record *child = best[e.to] = sprout(&all, r, e.to, e.cost);
            child->key = child->g + graph_estimate(graph, e.to);
            insert_sorted(&list, child);
        }
    }
    free(best);
    return harvest(all, found);
}
