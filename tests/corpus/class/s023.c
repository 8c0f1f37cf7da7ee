#include "search.h"

#include <stdio.h>
#include <stdlib.h>

/* The log is a list of "reached node X from log entry Y".
 * Reading it in order is the queue. It doubles when full. */
typedef struct { Node node; int from_entry; int steps; } Entry;
typedef struct { Entry *items; int used, room; } Log;

static void *must(void *ptr) {
    if (ptr == NULL) {
        perror("bfs");
        exit(EXIT_FAILURE);
    }
    return ptr;
}

static void append(Log *log, Entry entry) {
    if (log->used == log->room) {
        log->room = log->room ? log->room * 2 : 16;
        log->items = must(realloc(log->items, log->room * sizeof(Entry)));
    }
    log->items[log->used++] = entry;
}

static Path replay(const Log *log, int at) {
    int length = log->items[at].steps + 1;
    Node *nodes = must(malloc(length * sizeof(Node)));
    do {
        nodes[log->items[at].steps] = log->items[at].node;
        at = log->items[at].from_entry;
    } while (at >= 0);
    return (Path){.nodes = nodes, .length = length};
}

Path bfs(const Graph *graph, Node start, Node goal) {
    unsigned char *logged = must(calloc(graph_node_count(graph), 1));
    Log log = {0};
    append(&log, (Entry){.node = start, .from_entry = -1, .steps = 0});
    logged[start] = 1;

    int cursor;
    for (cursor = 0; cursor < log.used; cursor++) {
        Entry it = log.items[cursor]; /* a copy: append may move items */
        graph_visit(graph, it.node);
        if (it.node == goal) break;

        for (int out = 0; out < graph_degree(graph, it.node); out++) {
            Node target = graph_edge(graph, it.node, out).to;
            if (logged[target]) continue;
            logged[target] = 1;
            append(&log, (Entry){target, cursor, it.steps + 1});
        }
    }

    Path path = cursor < log.used ? replay(&log, cursor) : NO_PATH;
    free(log.items);
    free(logged);
    return path;
}
