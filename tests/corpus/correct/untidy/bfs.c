/* A private, non-static queue_push and queue_pop with their own signatures, debug prints, and a
 * leftover main. */
#include "path.h"
#include <stdio.h>
#include <stdlib.h>

int *queue, front, back;

void queue_push(int x) {
    queue[back++] = x;
}

int queue_pop() {
    return queue[front++];
}

int *make_array(int n) {
    int *a = malloc(n * sizeof(int));
    while (n--)
        a[n] = -1;
    return a;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    int *prev = make_array(graph_node_count(graph));
    queue = make_array(graph_node_count(graph));
    front = back = 0;
    queue_push(prev[start] = start);
    while (front != back) {
        int cur = queue_pop();
        printf("visiting %d, %d waiting\n", cur, back - front);
        graph_visit(graph, cur);
        if (cur == goal)
            break;
        for (int i = 0; i < graph_degree(graph, cur); i++) {
            if (prev[graph_edge(graph, cur, i).to] == -1) {
                prev[graph_edge(graph, cur, i).to] = cur;
                queue_push(graph_edge(graph, cur, i).to);
            }
        }
    }
    Path p = path_from_parents(prev, start, goal);
    free(prev);
    free(queue);
    return p;
}

int main(void) {
    puts("it compiles");
    return 1;
}
