/* No heap: two unsorted parallel arrays, and a scan on each pop. Ties are first in. */
#include "pqueue.h"
#include <stdlib.h>
#include <string.h>

struct PQueue {
    int *nodes;
    double *keys;
    int n, cap;
};

void grow(PQueue *q) {
    q->cap = q->cap * 2 + 10;
    q->nodes = realloc(q->nodes, q->cap * sizeof(int));
    q->keys = realloc(q->keys, q->cap * sizeof(double));
}

PQueue *pqueue_new() {
    return calloc(1, sizeof(PQueue));
}

void pqueue_free(PQueue *q) {
    free(q->nodes);
    free(q->keys);
    free(q);
}

bool pqueue_is_empty(const PQueue *q) {
    return !q->n;
}

void pqueue_push(PQueue *q, Node node, double priority) {
    if (q->n == q->cap)
        grow(q);
    q->nodes[q->n] = node;
    q->keys[q->n++] = priority;
}

Node pqueue_pop(PQueue *q) {
    int best = 0, tmp;
    for (int i = 1; i < q->n; i++)
        if (q->keys[i] < q->keys[best])
            best = i;
    Node node = q->nodes[best];
    q->n--;
    memmove(q->nodes + best, q->nodes + best + 1, (q->n - best) * sizeof(int));
    memmove(q->keys + best, q->keys + best + 1, (q->n - best) * sizeof(double));
    return node;
}
