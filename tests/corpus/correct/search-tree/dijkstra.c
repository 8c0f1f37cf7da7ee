/* Uniform-cost search with no distance array: the course's pqueue holds indices of tree
 * records, one for each edge, and the first record of a node to come out wins. */
#include "pqueue.h"
#include "tree.h"

Path dijkstra(const Graph *graph, Node start, Node goal) {
    char *explored = calloc(graph_node_count(graph), 1);
    Record **table = malloc((graph_edge_count(graph) + 1) * sizeof *table);
    Record *all = NULL, *found = NULL;
    PQueue *frontier = pqueue_new();
    int count = 0;

    table[count] = sprout(&all, NULL, start, 0);
    pqueue_push(frontier, count++, 0);
    while (!found && !pqueue_is_empty(frontier)) {
        Record *r = table[pqueue_pop(frontier)];
        if (explored[r->state])
            continue;
        explored[r->state] = 1;
        graph_visit(graph, r->state);
        if (r->state == goal)
            found = r;
        for (int i = 0; !found && i < graph_degree(graph, r->state); i++) {
            Edge e = graph_edge(graph, r->state, i);
            table[count] = sprout(&all, r, e.to, e.cost);
            pqueue_push(frontier, count, table[count]->g);
            count++;
        }
    }
    pqueue_free(frontier);
    free(table);
    free(explored);
    return harvest(all, found);
}
