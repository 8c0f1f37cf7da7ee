#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

// same as "x in lst"
bool is_in(int x, int lst[], int lst_len){
    for (int i = lst_len - 1; i >= 0; i--){
        if (lst[i] == x){
            return true;
        }
    }
    return false;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    int len = graph_node_count(graph);
    int been[len];
    int been_len = 0;
    int parent_list[len];
    for (int i = 0; i < len; i++){
        parent_list[i] = NO_NODE;
    }
    Queue *queue1 = queue_new();
    queue_push(queue1, start);
    been[been_len] = start;
    been_len++;
    while (!queue_is_empty(queue1)){
        int popped = queue_pop(queue1);
        graph_visit(graph, popped);
        if (popped == goal){
            break;
        }
        for (int i = 0; i < graph_degree(graph, popped); i++){
            // a bit slow on the big maps
            if (is_in(graph_edge(graph, popped, i).to, been, been_len) == false){
                been[been_len] = graph_edge(graph, popped, i).to;
                been_len++;
                parent_list[graph_edge(graph, popped, i).to] = popped;
                queue_push(queue1, graph_edge(graph, popped, i).to);
            }
        }
    }
    Path ans = path_from_parents(parent_list, start, goal);
    queue_free(queue1);
    return ans;
}
