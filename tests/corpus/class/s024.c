#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    Queue * queue = queue_new();
    queue_push(queue, start);

    int amount = graph_node_count(graph);
    Node * parent_of = malloc(amount * sizeof(Node)); // who found each node
    int * added = malloc(amount * sizeof(int)); // 1 if it has been in the queue
    for (int i = 0; i <= amount - 1; i += 1) {
        added[i] = 0;
        parent_of[i] = NO_NODE;
    }
    added[start] = 1;

    int reached_goal = 0;
    while (queue_is_empty(queue) != true) {
        Node popped = queue_pop(queue);
        graph_visit(graph, popped);
        if (popped == goal) {
            reached_goal = 1;
            break;
        }
        for (int j = 0; j < graph_degree(graph, popped); j += 1) {
            if (added[graph_edge(graph, popped, j).to] == 0) {
                added[graph_edge(graph, popped, j).to] = 1;
                parent_of[graph_edge(graph, popped, j).to] = popped;
                queue_push(queue, graph_edge(graph, popped, j).to);
            }
        }
    }

    free(added);
    queue_free(queue);
    if (reached_goal == 1) {
        Path the_path = path_from_parents(parent_of, start, goal);
        free(parent_of);
        return the_path;
    }
    else {
        free(parent_of);
        return NO_PATH;
    }
}
