#include "path.h"
#include "queue.h"
#include "search.h"
#include <stdbool.h>
#include <stdlib.h>

/** Holds the state of one search, like a class would. */
typedef struct {
    Queue *frontier;
    Node *cameFrom;
    bool *marked;
} Searcher;

/** Constructor. */
static Searcher *newSearcher(int size) {
    Searcher *this = malloc(sizeof(Searcher));
    this->frontier = queue_new();
    this->marked = calloc(size, sizeof(bool));
    this->cameFrom = malloc(size * sizeof(Node));
    for (int i = 0; i < size; i++) {
        this->cameFrom[i] = NO_NODE;
    }
    return this;
}

/** Destructor (no garbage collector). */
static void deleteSearcher(Searcher *this) {
    queue_free(this->frontier);
    free(this->marked);
    free(this->cameFrom);
    free(this);
}

/** Adds a node unless it has been added before. */
static void offer(Searcher *this, Node node, Node source) {
    if (this->marked[node]) {
        return;
    }
    this->marked[node] = true;
    this->cameFrom[node] = source;
    queue_push(this->frontier, node);
}

/**
 * @return the path with the fewest edges, or NO_PATH
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    Searcher *searcher = newSearcher(graph_node_count(graph));
    offer(searcher, start, NO_NODE);
    while (!queue_is_empty(searcher->frontier)) {
        Node polled = queue_pop(searcher->frontier);
        graph_visit(graph, polled);
        if (polled == goal) {
            break;
        }
        for (int i = 0; i < graph_degree(graph, polled); i++) {
            offer(searcher, graph_edge(graph, polled, i).to, polled);
        }
    }
    Path result = path_from_parents(searcher->cameFrom, start, goal);
    deleteSearcher(searcher);
    return result;
}
