#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    Node *parent = malloc(n * sizeof(Node));
    bool *found = malloc(n * sizeof(bool));
    for (int i = 0; i < n; i++) {
        parent[i] = NO_NODE;
    }
    for (int i = 0; i < n; i++) {
        found[i] = false;
    }
    Queue *q = queue_new();
    found[start] = true;
    queue_push(q, start);
    bool done = false;
    while (queue_is_empty(q) == false && done == false) {
        Node node = queue_pop(q);
        graph_visit(graph, node);
        //printf("popped %d\n", node);
        if (node == goal) {
            done = true;
        } else {
            for (int i = 0; i < graph_degree(graph, node); i++) {
                Node neighbour = graph_edge(graph, node, i).to;
                if (found[neighbour] == false) {
                    found[neighbour] = true;
                    parent[neighbour] = node;
                    queue_push(q, neighbour);
                }
            }
        }
    }
    printf("done = %d\n", done);
    Path p = NO_PATH;
    if (done == true) {
        p = path_from_parents(parent, start, goal);
    }
    free(parent);
    free(found);
    queue_free(q);
    return p;
}
