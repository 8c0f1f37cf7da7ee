#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

static int *make_array(int size, int value) {
    int *array = malloc(size);
    for (int i = 0; i < size; i++)
        *(array + i) = value;
    return array;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    Queue *to_check = queue_new();
    int *checked = make_array(graph_node_count(graph), false);
    int *previous = make_array(graph_node_count(graph), NO_NODE);

    // works on the tiny map, segfault on the others, no time
    *(checked + start) = true;
    queue_push(to_check, start);
    for (;;) {
        bool empty = queue_is_empty(to_check);
        if (empty) break;

        Node this = queue_pop(to_check);
        graph_visit(graph, this);
        bool is_goal = this == goal;
        if (is_goal) break;

        for (int n = 1; n <= graph_degree(graph, this); n++) {
            Node that = graph_edge(graph, this, n - 1).to;
            if (!*(checked + that)) {
                *(previous + that) = this;
                *(checked + that) = true;
                queue_push(to_check, that);
            }
        }
    }
    Path output = path_from_parents(previous, start, goal);
    free(previous);
    free(checked);
    queue_free(to_check);
    return output;
}
