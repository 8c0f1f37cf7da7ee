#include "queue.h"
#include "search.h"

#include <stdio.h>
#include <stdlib.h>

#define UNSEEN -2

Path bfs(const Graph *graph, Node start, Node goal) {
    int i, temp, temp2;
    int flag = 0;
    int max = graph_node_count(graph);
    int *arr = malloc(max * sizeof(int));
    Queue *queue1 = queue_new();

    for (i = 0; i < max; i++) arr[i] = UNSEEN;
    arr[start] = -1;
    queue_push(queue1, start);

    while (queue_is_empty(queue1) != 1) {
        temp = queue_pop(queue1);
        graph_visit(graph, temp);
        if (temp == goal) {
            flag = 1;
        }
        if (flag == 1) {
            break;
        }
        for (i = 0; i < graph_degree(graph, temp); i++) {
            temp2 = graph_edge(graph, temp, i).to;
            if (arr[temp2] == UNSEEN) {
                arr[temp2] = temp;
                queue_push(queue1, temp2);
            }
        }
    }
    queue_free(queue1);
    if (flag == 0) {
        free(arr);
        return NO_PATH;
    }

    // make the path
    int *arr2 = malloc(max * sizeof(int));
    i = 0;
    temp = goal;
    while (temp != -1) {
        arr2[i] = temp;
        printf("%d ", temp);
        temp = arr[temp];
        i++;
    }
    printf("\n");
    free(arr);
    Path final = {arr2, i};
    return final;
}
