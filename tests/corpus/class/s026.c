#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    int numNodes = graph_node_count(graph);
    Node *parents = (Node *) malloc(numNodes * sizeof(Node));
    bool *isFound = (bool *) malloc(numNodes * sizeof(bool));

    // C does not fill arrays with false for you
    for (int i = 0; i < numNodes; i++) {
        parents[i] = NO_NODE;
        isFound[i] = false;
    }

    Queue *myQueue = queue_new();
    isFound[start] = true;
    queue_push(myQueue, start);

    while (queue_is_empty(myQueue) == false) {
        Node currentNode = queue_pop(myQueue);
        graph_visit(graph, currentNode);
        if (currentNode == goal) {
            break;
        }
        for (int i = 0; i < graph_degree(graph, currentNode); i++) {
            Node neighbour = graph_edge(graph, currentNode, i).to;
            if (isFound[neighbour] == false) {
                isFound[neighbour] = true;
                parents[neighbour] = currentNode;
                queue_push(myQueue, neighbour);
            }
        }
    }

    Path myPath = path_from_parents(parents, start, goal);
    free(parents);
    free(isFound);
    queue_free(myQueue);
    return myPath;
}
