/* Breadth-first search, using hop counts to size the answer. */
#include "queue.h"
#include "search.h"

#include <stdlib.h>

/* An int array with every slot set to value. */
static int *filled_array(int size, int value) {
    int *array = malloc(size * sizeof(int));
    for (int i = 0; i < size; i++) {
        array[i] = value;
    }
    return array;
}

/* We know how many hops there are, so fill from the back. */
static Path trace_back(const int *came_from, Node goal, int hops) {
    Path route;
    route.length = hops + 1;
    route.nodes = malloc(route.length * sizeof(Node));
    Node at = goal;
    for (int i = hops; i >= 0; i--) {
        route.nodes[i] = at;
        at = came_from[at];
    }
    return route;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    int total = graph_node_count(graph);
    int *dist = filled_array(total, -1); /* -1 = not reached */
    int *came_from = filled_array(total, NO_NODE);
    Queue *frontier = queue_new();
    Path answer = NO_PATH;

    dist[start] = 0;
    queue_push(frontier, start);
    while (!queue_is_empty(frontier)) {
        Node current = queue_pop(frontier);
        graph_visit(graph, current);
        if (current == goal) {
            answer = trace_back(came_from, goal, dist[goal]);
            break;
        }
        for (int e = 0; e < graph_degree(graph, current); e++) {
            Edge edge = graph_edge(graph, current, e);
            if (dist[edge.to] < 0) {
                dist[edge.to] = dist[current] + 1;
                came_from[edge.to] = current;
                queue_push(frontier, edge.to);
            }
        }
    }

    free(dist);
    free(came_from);
    queue_free(frontier);
    return answer;
}
