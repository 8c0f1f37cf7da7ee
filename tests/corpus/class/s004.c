#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    int numNodes = graph_node_count(graph);
    bool visited[numNodes];
    Node parents[numNodes];

    //initialize the arrays
    for(int i = 0; i < numNodes; i++){
        visited[i] = false;
    }
    for(int i = 0; i < numNodes; i++){
        parents[i] = NO_NODE;
    }

    Queue* myQueue = queue_new();
    queue_push(myQueue, start);
    visited[start] = true;

    while(queue_is_empty(myQueue) == false){
        Node currNode = queue_pop(myQueue);
        graph_visit(graph, currNode);

        if(currNode == goal){
            //found it!
            return path_from_parents(parents, start, goal);
        }

        //add the neighbors
        for(int i = 0; i < graph_degree(graph, currNode); i++){
            Node nextNode = graph_edge(graph, currNode, i).to;
            if(visited[nextNode] == false){
                queue_push(myQueue, nextNode);
                visited[nextNode] = true;
                parents[nextNode] = currNode;
            }
        }
    }

    //there was no path
    queue_free(myQueue);
    return NO_PATH;
}
