#include "search.h"
#include <stdbool.h>
#include <stdlib.h>

// poor man's python list
typedef struct { int *data; int len; int cap; } List;

static void append(List *self, int x) {
    if (self->len == self->cap) {
        self->cap = self->cap * 2 + 8;
        self->data = realloc(self->data, self->cap * sizeof(int));
    }
    self->data[self->len++] = x;
}

static void reverse(List *self) {
    for (int a = 0, b = self->len - 1; a < b; a++, b--) {
        int tmp = self->data[a];
        self->data[a] = self->data[b];
        self->data[b] = tmp;
    }
}

Path bfs(const Graph *graph, Node start, Node goal) {
    List order = {0};   // nodes as they get discovered
    List origin = {0};  // origin[i] = position in order of whoever found order[i]
    List path = {0};
    bool *seen = calloc(graph_node_count(graph), sizeof(bool));

    append(&order, start);
    append(&origin, -1);
    seen[start] = true;

    for (int pos = 0; pos < order.len; pos++) {
        int node = order.data[pos];
        graph_visit(graph, node);

        if (node == goal) {
            for (int p = pos; p >= 0; p = origin.data[p])
                append(&path, order.data[p]);
            reverse(&path);  // path[::-1]
            break;
        }

        for (int i = 0; i < graph_degree(graph, node); i++) {
            int nbr = graph_edge(graph, node, i).to;
            if (seen[nbr])
                continue;
            seen[nbr] = true;
            append(&order, nbr);
            append(&origin, pos);
        }
    }

    free(seen);
    free(order.data);
    free(origin.data);
    return (Path){.nodes = path.data, .length = path.len};
}
