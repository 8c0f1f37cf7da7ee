/* Exercise 4: breadth-first search. */
#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    /* TODO */
    (void)graph;
    Queue *myQueue = queue_new();
    queue_push(myQueue, start);

    int *alreadySeen = (int *)calloc(graph_node_count(graph), sizeof(int));
    Node *cameFrom = (Node *)calloc(graph_node_count(graph), sizeof(Node));
    alreadySeen[start] = 1;

    while (!queue_is_empty(myQueue)) {
        Node currentNode = queue_pop(myQueue);
        graph_visit(graph, currentNode);

        if (currentNode == goal) {
            // we got there!!
            return path_from_parents(cameFrom, start, goal);
        }

        int howMany = graph_degree(graph, currentNode);
        if (howMany > 0) {
            for (int j = 0; j <= howMany - 1; j++) {
                Edge theEdge = graph_edge(graph, currentNode, j);
                if (alreadySeen[theEdge.to] != 1) {
                    queue_push(myQueue, theEdge.to);
                    alreadySeen[theEdge.to] = 1;
                    cameFrom[theEdge.to] = currentNode;
                }
            }
        }
    }

    // clean up memory
    free(alreadySeen);
    free(cameFrom);
    queue_free(myQueue);
    return NO_PATH;
}
