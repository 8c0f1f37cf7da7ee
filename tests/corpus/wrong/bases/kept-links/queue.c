/* A queue as a linked list that keeps its popped links until queue_free. */
#include "queue.h"

#include <assert.h>
#include <stdlib.h>

typedef struct Link {
    Node node;
    struct Link *next;
} Link;

struct Queue {
    Link *first; /* the first link ever pushed */
    Link *front; /* NULL when the queue is empty */
    Link *back;  /* the last link ever pushed */
};

Queue *queue_new(void) {
    Queue *queue = malloc(sizeof *queue);
    assert(queue != NULL);
    queue->first = NULL;
    queue->front = NULL;
    queue->back = NULL;
    return queue;
}

void queue_free(Queue *queue) {
    while (queue->first != NULL) {
        Link *next = queue->first->next;
        free(queue->first);
        queue->first = next;
    }
    free(queue);
}

bool queue_is_empty(const Queue *queue) {
    return queue->front == NULL;
}

void queue_push(Queue *queue, Node node) {
    Link *link = malloc(sizeof *link);
    assert(link != NULL);
    link->node = node;
    link->next = NULL;

    if (queue->back == NULL) {
        queue->first = link;
    } else {
        queue->back->next = link;
    }
    if (queue->front == NULL) {
        queue->front = link;
    }
    queue->back = link;
}

Node queue_pop(Queue *queue) {
    Link *link = queue->front;
    Node node = link->node;

    queue->front = link->next;
    return node;
}
