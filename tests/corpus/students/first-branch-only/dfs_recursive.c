/* Wrong: returns the result of the first unvisited neighbour without trying the others; never frees the visited array. */
#include "path.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

static bool helper(const Graph *a, Node b, Node c, bool *arr1, Node *arr2) {
    arr1[b] = true; graph_visit(a, b);
    if (b == c) return true;
    int i = 0;
    while (i < graph_degree(a, b)) {
        Edge temp = graph_edge(a, b, i);
        if (!arr1[temp.to]) {
            arr2[temp.to] = b;
            return helper(a, temp.to, c, arr1, arr2);
        }
        i++;
    }
    return false;
}

Path dfs_recursive(const Graph *graph, Node start, Node goal) {
    int num = graph_node_count(graph);
    bool *arr1 = calloc(num, sizeof(bool));
    Node *arr2 = calloc(num, sizeof(Node));
    int i = 0;
    while (i < num) { arr2[i] = NO_NODE; i++; }
    Path res = helper(graph, start, goal, arr1, arr2) ? path_from_parents(arr2, start, goal) : NO_PATH;
    free(arr2);
    return res;
}
