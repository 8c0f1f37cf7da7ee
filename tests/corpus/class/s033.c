#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NODES 10000 // search.h says this is the biggest

Node parent_of[MAX_NODES];
bool already_seen[MAX_NODES];

void reset_tables() {
    memset(already_seen, 0, sizeof(already_seen));
    memset(parent_of, -1, sizeof(parent_of));
}

Path bfs(const Graph *graph, Node start, Node goal) {
    reset_tables(); // otherwise the 2nd test breaks

    Queue *to_do = queue_new();
    queue_push(to_do, start);
    already_seen[start] = true;

    while (true) {
        if (queue_is_empty(to_do)) {
            queue_free(to_do);
            return NO_PATH;
        }

        Node item = queue_pop(to_do);
        graph_visit(graph, item);

        if (item == goal) {
            queue_free(to_do);
            return path_from_parents(parent_of, start, goal);
        }

        int i = 0;
        while (i < graph_degree(graph, item)) {
            Node child = graph_edge(graph, item, i).to;
            if (!already_seen[child]) {
                parent_of[child] = item;
                already_seen[child] = true;
                queue_push(to_do, child);
            }
            i = i + 1;
        }
    }
}
