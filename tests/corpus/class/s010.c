#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    // special case
    if (start == goal) {
        Path single;
        single.nodes = malloc(sizeof(Node));
        single.nodes[0] = start;
        single.length = 1;
        return single;
    }

    int count = graph_node_count(graph);
    Queue *open = queue_new();
    bool *discovered = calloc(count, sizeof(bool));
    Node *parent = malloc(count * sizeof(Node));
    for (int j = 0; j < count; j++) parent[j] = NO_NODE;

    discovered[start] = true;
    queue_push(open, start);

    while (!queue_is_empty(open)) {
        Node n = queue_pop(open);
        graph_visit(graph, n);
        int edges = graph_degree(graph, n);
        for (int j = 0; j < edges; j++) {
            Node nb = graph_edge(graph, n, j).to;
            if (discovered[nb]) continue;
            parent[nb] = n;
            if (nb == goal) {
                // search.h says we can stop here already
                Path p = path_from_parents(parent, start, goal);
                queue_free(open);
                free(discovered);
                free(parent);
                return p;
            }
            discovered[nb] = true;
            queue_push(open, nb);
        }
    }

    queue_free(open);
    free(discovered);
    free(parent);
    return NO_PATH;
}
