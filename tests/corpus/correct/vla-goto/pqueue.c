/* A thin wrapper round the heap in the student's own header. Ties are last in, first out. */
#include "pqueue.h"
#include "lazy.h"
#include <stdlib.h>

struct PQueue {
    Item *heap;
    int size, room, serial;
};

PQueue *pqueue_new(void) {
    return calloc(1, sizeof(PQueue));
}

void pqueue_free(PQueue *q) {
    free(q->heap);
    free(q);
}

bool pqueue_is_empty(const PQueue *q) {
    return q->size == 0;
}

void pqueue_push(PQueue *q, Node node, double priority) {
    if (q->size == q->room) {
        q->room += q->room / 2 + 1;
        q->heap = realloc(q->heap, q->room * sizeof(Item));
    }
    put(q->heap, &q->size, (Item){priority, node, q->serial++});
}

Node pqueue_pop(PQueue *q) {
    return get(q->heap, &q->size).node;
}
