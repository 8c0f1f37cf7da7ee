/* An unsorted linked list of tree records. Ties are last in, and the first parent is kept. */
#include "tree.h"

static Record *unlink_best(Record **list) {
    Record **best = list;
    for (Record **link = list; *link; link = &(*link)->next)
        if ((*link)->key < (*best)->key)
            best = link;
    Record *r = *best;
    *best = r->next;
    return r;
}

Path greedy(const Graph *graph, Node start, Node goal) {
    char *reached = calloc(graph_node_count(graph), 1);
    Record *all = NULL, *found = NULL;
    Record *list = sprout(&all, NULL, start, 0);
    reached[start] = 1;
    while (list && !found) {
        Record *r = unlink_best(&list);
        graph_visit(graph, r->state);
        if (r->state == goal)
            found = r;
        for (int i = 0; !found && i < graph_degree(graph, r->state); i++) {
            Edge e = graph_edge(graph, r->state, i);
            if (reached[e.to])
                continue;
            reached[e.to] = 1;
            Record *child = sprout(&all, r, e.to, e.cost);
            child->key = graph_estimate(graph, e.to);
            child->next = list;
            list = child;
        }
    }
    free(reached);
    return harvest(all, found);
}
