#include "search.h"
#include <stdlib.h>

// linked list like in the java course. cells are kept until the end
// so every cell can just point to the cell that found it
struct Cell {
    Node value;
    int depth;
    struct Cell *finder;
    struct Cell *next;
};

struct Cell *createCell(Node value, struct Cell *finder) {
    struct Cell *c = malloc(sizeof(struct Cell));
    c->value = value;
    c->finder = finder;
    c->next = NULL;
    if (finder == NULL) c->depth = 0;
    else c->depth = finder->depth + 1;
    return c;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    char *inList = calloc(graph_node_count(graph), 1);
    struct Cell *first = createCell(start, NULL);
    struct Cell *last = first;
    inList[start] = 1;

    struct Cell *it = first;
    while (it != NULL && it->value != goal) {
        graph_visit(graph, it->value);
        for (int i = 0; i < graph_degree(graph, it->value); i++) {
            Node adj = graph_edge(graph, it->value, i).to;
            if (!inList[adj]) {
                last->next = createCell(adj, it);
                last = last->next;
                inList[adj] = 1;
            }
        }
        it = it->next;
    }

    Path ret = NO_PATH;
    if (it != NULL) {
        ret.length = it->depth + 1;
        ret.nodes = malloc(sizeof(Node) * ret.length);
        while (it != NULL) {
            ret.nodes[it->depth] = it->value;
            it = it->finder;
        }
    }

    while (first != NULL) {
        struct Cell *old = first;
        first = first->next;
        free(old);
    }
    free(inList);
    return ret;
}
