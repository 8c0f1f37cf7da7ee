/* Wrong: the global found flag is never reset, so every call after the first success explores nothing. */
#include "path.h"
#include "search.h"
#include <stdbool.h>
#include <stdlib.h>

const Graph *theGraph;
Node theGoal;
bool *beenThere;
Node *theParents;
bool foundIt = false;

void goDeeper(Node n) {
    if (foundIt == true) {
        return;
    }
    beenThere[n] = true;
    graph_visit(theGraph, n);
    if (n == theGoal) {
        foundIt = true;
        return;
    }
    for (int i = 0; i < graph_degree(theGraph, n) && foundIt == false; i++) {
        Node next = graph_edge(theGraph, n, i).to;
        if (beenThere[next] == false) {
            theParents[next] = n;
            goDeeper(next);
        }
    }
}

Path dfs_recursive(const Graph *graph, Node start, Node goal) {
    theGraph = graph;
    theGoal = goal;
    beenThere = malloc(graph_node_count(graph) * sizeof(bool));
    theParents = malloc(graph_node_count(graph) * sizeof(Node));
    for (int i = 0; i < graph_node_count(graph); i++) {
        beenThere[i] = false;
        theParents[i] = NO_NODE;
    }
    goDeeper(start);
    Path myPath = path_from_parents(theParents, start, goal);
    free(beenThere);
    free(theParents);
    return myPath;
}
