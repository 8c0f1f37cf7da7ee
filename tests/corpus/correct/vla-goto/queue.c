/* A ring buffer that starts with no storage, and unwraps as it doubles. */
#include "queue.h"
#include <stdlib.h>

struct Queue {
    Node *ring;
    size_t head, count, room;
};

Queue *queue_new(void) {
    return calloc(1, sizeof(Queue));
}

void queue_free(Queue *q) {
    free(q->ring);
    free(q);
}

bool queue_is_empty(const Queue *q) {
    return q->count == 0;
}

void queue_push(Queue *q, Node node) {
    if (q->count < q->room)
        goto store;
    size_t room = q->room ? 2 * q->room : 1;
    q->ring = realloc(q->ring, room * sizeof(Node));
    for (size_t i = 0; i < q->head; i++)
        q->ring[q->room + i] = q->ring[i];
    q->room = room;
store:
    q->ring[(q->head + q->count++) % q->room] = node;
}

Node queue_pop(Queue *q) {
    Node node = q->ring[q->head];
    q->head = (q->head + 1) % q->room;
    q->count--;
    return node;
}
