/* Wrong: stores priorities as ints; holds only 500 entries and silently drops the rest; pop shifts the nodes down but not their priorities. */
#include "pqueue.h"
#include <stdlib.h>
#define SIZE 500

struct PQueue {
    int nodes[SIZE];
    int prios[SIZE];
    int n;
};

PQueue *pqueue_new(void) {
    PQueue *p = malloc(sizeof(struct PQueue));
    (*p).n = 0;
    return p;
}

void pqueue_free(PQueue *p) {
    free(p);
}

bool pqueue_is_empty(const PQueue *p) {
    return (*p).n == 0;
}

void pqueue_push(PQueue *p, Node node, double priority) {
    if ((*p).n < SIZE) {
        (*p).nodes[(*p).n] = node;
        (*p).prios[(*p).n] = priority;
        (*p).n++;
    }
}

Node pqueue_pop(PQueue *p) {
    int i, low = 0;
    for (i = 1; i < (*p).n; i++)
        if ((*p).prios[i] < (*p).prios[low])
            low = i;
    Node answer = (*p).nodes[low];
    for (i = low; i < (*p).n - 1; i++)
        (*p).nodes[i] = (*p).nodes[i + 1];
    (*p).n--;
    return answer;
}
