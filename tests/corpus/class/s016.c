#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

#define MAX_NODES 10000

Path bfs(const Graph *graph, Node start, Node goal) {

    bool marked[MAX_NODES] = {false};
    Node edgeTo[MAX_NODES] = {NO_NODE}; // no parents at the beginning

    Queue *line = queue_new();

    marked[start] = true;
    queue_push(line, start);

    while (!queue_is_empty(line)) {

        Node front = queue_pop(line);
        graph_visit(graph, front);

        if (front == goal) { break; }

        for (int i = 0; i < graph_degree(graph, front); i++) {

            Edge edge = graph_edge(graph, front, i);
            Node adj = edge.to;

            if (!marked[adj]) {
                edgeTo[adj] = front;
                marked[adj] = true;
                queue_push(line, adj);
            }
        }
    }

    queue_free(line);

    return path_from_parents(edgeTo, start, goal);
}
