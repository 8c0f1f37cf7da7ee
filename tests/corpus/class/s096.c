#include "path.h"
#include "queue.h"
#include "search.h"
#include <stdio.h>
#include <stdlib.h>

enum status { RUNNING, GOT_IT, STUCK };

typedef struct {
    const Graph *map;
    Queue *fringe;
    Node *tree;
    Node dest;
} Searcher;

static enum status step(Searcher *self) {
    if (queue_is_empty(self->fringe))
        return STUCK;
    Node item = queue_pop(self->fringe);
    graph_visit(self->map, item);
    if (item == self->dest)
        return GOT_IT;
    for (int idx = 0; idx < graph_degree(self->map, item); idx += 1) {
        Node child = graph_edge(self->map, item, idx).to;
        if (!(self->tree[child] >= 0)) {
            queue_push(self->fringe, child);
            self->tree[child] = item;
        }
    }
    return RUNNING;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    Searcher *self = malloc(sizeof(Searcher));
    self->map = graph;
    self->dest = goal;
    self->fringe = queue_new();
    self->tree = malloc(sizeof(Node) * graph_node_count(graph));
    for (int idx = 0; idx < graph_node_count(graph); idx += 1)
        self->tree[idx] = idx == start ? start : NO_NODE;
    queue_push(self->fringe, start);

    enum status st = RUNNING;
    while (st == RUNNING)
        st = step(self);

    Path val = NO_PATH;
    if (st == GOT_IT)
        val = path_from_parents(self->tree, start, goal);
    else if (st == STUCK)
        printf("stuck :( %d to %d\n", start, goal);
    else
        printf("???\n");
    queue_free(self->fringe);
    free(self->tree);
    free(self); // has to be last
    return val;
}
