// BFS lab, week 4
#include <stdbool.h>
#include <stdlib.h>
#include "path.h"
#include "queue.h"
#include "search.h"

Path bfs(const Graph *graph, Node start, Node goal) {
    // Step 1: variables
    Queue *nodesToCheck = queue_new();
    int graphSize = graph_node_count(graph);
    bool *checked = calloc(graphSize, sizeof(bool));
    Node *parentArr = malloc(sizeof(Node) * graphSize);
    Node current = NO_NODE;
    for (int a = 0; a < graphSize; a++)
        parentArr[a] = NO_NODE;

    // Step 2: search
    queue_push(nodesToCheck, start);
    while (current != goal && !queue_is_empty(nodesToCheck)) {
        current = queue_pop(nodesToCheck);
        if (!checked[current]) {
            checked[current] = true;
            graph_visit(graph, current);
            int numNeighbors = graph_degree(graph, current);
            for (int b = 0; b < numNeighbors; b++) {
                Edge link = graph_edge(graph, current, b);
                if (!checked[link.to]) {
                    parentArr[link.to] = current; // remember how we got here
                    queue_push(nodesToCheck, link.to);
                }
            }
        }
    }

    // Step 3: make the path
    Path foundPath = path_from_parents(parentArr, start, goal);

    // Step 4: clean up
    free(checked);
    free(parentArr);
    queue_free(nodesToCheck);
    return foundPath;
}
