#include "queue.h"
#include "search.h"
#include <stdio.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    int amount = graph_node_count(graph);
    int i, cur, nxt;
    int *before = malloc(amount * sizeof(int));
    Queue *line = queue_new();
    Path way;

    // -2 means not seen yet, -1 means its the start
    for (i = 0; i <= amount - 1; i++) before[i] = -2;
    before[start] = -1;
    queue_push(line, start);

    while (queue_is_empty(line) != true) {
        cur = queue_pop(line);
        //printf("cur = %d\n", cur);
        graph_visit(graph, cur);
        if (cur == goal) break;
        for (i = 0; i <= graph_degree(graph, cur) - 1; i++) {
            nxt = graph_edge(graph, cur, i).to;
            if (before[nxt] == -2) {
                before[nxt] = cur;
                queue_push(line, nxt);
            }
        }
    }
    queue_free(line);

    if (before[goal] == -2) {
        //printf("no way\n");
        free(before);
        return NO_PATH;
    }

    // count first so i know how much to malloc
    way.length = 0;
    for (cur = goal; cur != start; cur = before[cur]) way.length++;
    way.nodes = malloc(way.length * sizeof(int));
    cur = goal;
    for (i = way.length - 1; i >= 0; i--) {
        way.nodes[i] = cur;
        cur = before[cur];
    }
    free(before);
    return way;
}
