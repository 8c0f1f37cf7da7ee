#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    // Step 1: allocate
    int num_nodes = graph_node_count(graph);
    Queue *to_visit = queue_new();
    bool *explored = malloc(sizeof(bool) * num_nodes);
    Node *previous = malloc(sizeof(Node) * num_nodes);

    // Step 2: only the start is explored so far
    for (int k = 0; k < num_nodes; k++) {
        explored[k] = (k == start);
        previous[k] = NO_NODE;
    }
    queue_push(to_visit, start);

    // Step 3: search
    while (true) {
        if (queue_is_empty(to_visit)) {
            break;
        }
        Node curr = queue_pop(to_visit);
        graph_visit(graph, curr);
        if (curr == goal) {
            break;
        }
        int num_edges = graph_degree(graph, curr);
        for (int k = 0; k < num_edges; k++) {
            Node child = graph_edge(graph, curr, k).to;
            if (!explored[child]) {
                previous[child] = curr;
                explored[child] = true;
                queue_push(to_visit, child);
            }
        }
    }

    // Step 4: make the path and free memory
    Path final_path = explored[goal] ? path_from_parents(previous, start, goal) : NO_PATH;
    queue_free(to_visit);
    free(explored);
    free(previous);
    return final_path;
}
