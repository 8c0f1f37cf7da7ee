#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    // special case (rule 3)
    if (start == goal) {
        Path single;
        single.length = 1;
        single.nodes = malloc(sizeof(Node));
        single.nodes[0] = goal;
        return single;
    }

    // step 1: set every parent to NO_NODE
    Node *parent_of = malloc(graph_node_count(graph) * sizeof(Node));
    for (Node each = 0; each < graph_node_count(graph); each++)
        parent_of[each] = NO_NODE;

    // step 2: push start
    Queue *waiting = queue_new();
    queue_push(waiting, start);
    bool goal_spotted = false;

    // step 3: loop. search.h says we can stop when goal is on the frontier
    while (!goal_spotted) {
        if (queue_is_empty(waiting)) {
            queue_free(waiting);
            free(parent_of);
            return NO_PATH;
        }
        Node popped = queue_pop(waiting);
        graph_visit(graph, popped);
        for (int i = 0; i < graph_degree(graph, popped); i++) {
            if (graph_edge(graph, popped, i).to != start) {
                if (parent_of[graph_edge(graph, popped, i).to] == NO_NODE) {
                    parent_of[graph_edge(graph, popped, i).to] = popped;
                    queue_push(waiting, graph_edge(graph, popped, i).to);
                    if (graph_edge(graph, popped, i).to == goal)
                        goal_spotted = true;
                }
            }
        }
    }

    // step 4: build the path
    Path the_path = path_from_parents(parent_of, start, goal);
    queue_free(waiting);
    free(parent_of);
    return the_path;
}
