/* Keeps a linked queue with duplicates, and marks a node as it is taken. */
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct Cell { Node node; struct Cell *next; } Cell;

static Cell *cell(Node node) {
    Cell *c = malloc(sizeof *c);
    *c = (Cell){node, NULL};
    return c;
}

void flood(const Graph *graph, Node start) {
    bool *done = calloc(graph_node_count(graph), sizeof *done);
    Cell *head = cell(start), *tail = head;
    while (head) {
        Node at = head->node;
        if (!done[at]) {
            done[at] = true;
            graph_visit(graph, at);
            int degree = graph_degree(graph, at);
            for (int i = 0; i < degree; i++) {
                tail->next = cell(graph_edge(graph, at, (i + at) % degree).to);
                tail = tail->next;
            }
        }
        Cell *old = head;
        head = head->next;
        free(old);
    }
    free(done);
}
