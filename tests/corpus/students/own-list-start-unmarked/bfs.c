/* Wrong: never marks the start as found, so an edge back to it queues and visits it again. */
#include <stdio.h>
#include <stdlib.h>
#include "search.h"
#include "path.h"

typedef struct qn {
    int data;
    struct qn* next;
} qn;

static void enq(qn** head, qn** tail, int x){
    qn* temp = (qn*)malloc(sizeof(qn));
    temp->data = x;
    temp->next = NULL;
    if(*head == NULL){
        *head = temp;
    }
    else{
        (*tail)->next = temp;
    }
    *tail = temp;
}

static int deq(qn** head){
    qn* temp = *head;
    int x = temp->data;
    *head = temp->next;
    free(temp);
    return x;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    int size = graph_node_count(graph);
    int* prev = (int*)malloc(size*sizeof(int));
    for(int i=0; i<size; i++) prev[i] = -1;
    qn *head = NULL, *tail = NULL;
    enq(&head, &tail, start);
    while(head != NULL){
        int curr = deq(&head);
        graph_visit(graph, curr);
        if(curr == goal) break;
        for(int i=0; i<graph_degree(graph, curr); i++){
            int nb = graph_edge(graph, curr, i).to;
            if(prev[nb] == -1){
                prev[nb] = curr;
                enq(&head, &tail, nb);
            }
        }
    }
    while(head != NULL) deq(&head);
    Path p = path_from_parents(prev, start, goal);
    free(prev);
    return p;
}
