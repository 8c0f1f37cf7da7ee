/* A queue as a ring buffer that doubles when it is full. */
#include "queue.h"

#include <assert.h>
#include <stdlib.h>

struct Queue {
    Node *nodes;
    int front;
    int count;
    int capacity;
};

Queue *queue_new(void) {
    Queue *queue = malloc(sizeof *queue);
    assert(queue != NULL);
    *queue = (Queue){malloc(8 * sizeof(Node)), 0, 0, 8};
    assert(queue->nodes != NULL);
    return queue;
}

void queue_free(Queue *queue) {
    free(queue->nodes);
    free(queue);
}

bool queue_is_empty(const Queue *queue) {
    return queue->count == 0;
}

static void grow(Queue *queue) {
    queue->nodes = realloc(queue->nodes, 2 * queue->capacity * sizeof(Node));
    assert(queue->nodes != NULL);
    for (int slot = 0; slot < queue->front; slot++) {
        queue->nodes[queue->capacity + slot] = queue->nodes[slot];
    }
    queue->capacity *= 2;
}

void queue_push(Queue *queue, Node node) {
    if (queue->count == queue->capacity) {
        grow(queue);
    }
    queue->nodes[(queue->front + queue->count) % queue->capacity] = node;
    queue->count++;
}

Node queue_pop(Queue *queue) {
    Node node = queue->nodes[queue->front];
    queue->front = (queue->front + 1) % queue->capacity;
    queue->count--;
    return node;
}
