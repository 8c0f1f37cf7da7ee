#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

/** Everything one run of the search needs. */
typedef struct {
    const Graph *graph;
    Queue *pending;
    Node *parent;
    bool *known;
} Search;

/** Sets up a search in which nothing is known yet. */
static void search_init(Search *self, const Graph *graph) {
    int nodeCount = graph_node_count(graph);
    self->graph = graph;
    self->pending = queue_new();
    self->known = calloc(nodeCount, sizeof(bool));
    self->parent = malloc(nodeCount * sizeof(Node));
    for (int i = 0; i < nodeCount; i++) {
        self->parent[i] = NO_NODE;
    }
}

/** Releases what search_init allocated. */
static void search_destroy(Search *self) {
    queue_free(self->pending);
    free(self->known);
    free(self->parent);
}

/** Queues a node, unless we have met it before. */
static void search_offer(Search *self, Node node, Node via) {
    if (self->known[node]) {
        return;
    }
    self->known[node] = true;
    self->parent[node] = via;
    queue_push(self->pending, node);
}

/** Expands the oldest node and returns it. */
static Node search_step(Search *self) {
    Node node = queue_pop(self->pending);
    graph_visit(self->graph, node);
    for (int i = 0; i < graph_degree(self->graph, node); i++) {
        search_offer(self, graph_edge(self->graph, node, i).to, node);
    }
    return node;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    Search search;
    search_init(&search, graph);
    search_offer(&search, start, NO_NODE);
    while (!queue_is_empty(search.pending)) {
        if (search_step(&search) == goal) {
            break;
        }
    }
    Path path = path_from_parents(search.parent, start, goal);
    search_destroy(&search);
    return path;
}
