/* BFS with a plain inline helper, and libc's own search.h for its set of found nodes. */
#define _GNU_SOURCE
#include <search.h>

#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdint.h>
#include <stdlib.h>

inline void *as_key(Node node) {
    return (void *)(intptr_t)(node + 1);
}

static int compare(const void *left, const void *right) {
    return (left > right) - (left < right);
}

static void keep(void *key) {
    (void)key;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    Node *parent = malloc(graph_node_count(graph) * sizeof(Node));
    Queue *frontier = queue_new();
    void *found = NULL;
    Path path = NO_PATH;

    parent[start] = NO_NODE;
    tsearch(as_key(start), &found, compare);
    queue_push(frontier, start);
    while (!queue_is_empty(frontier)) {
        Node node = queue_pop(frontier);
        graph_visit(graph, node);
        if (node == goal) {
            path = path_from_parents(parent, start, goal);
            break;
        }
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Node next = graph_edge(graph, node, i).to;
            if (tfind(as_key(next), &found, compare) == NULL) {
                tsearch(as_key(next), &found, compare);
                parent[next] = node;
                queue_push(frontier, next);
            }
        }
    }

    tdestroy(found, keep);
    queue_free(frontier);
    free(parent);
    return path;
}
