/* A queue as a linked list. Nodes join at the back and leave at the front, so neither
 * operation has to walk the list:
 *
 *     front                   back
 *       |                       |
 *      [4] ------> [7] ------> [2] ------> NULL
 */
#include "queue.h"

#include <assert.h>
#include <stdlib.h>

typedef struct Link {
    Node node;
    struct Link *next;
} Link;

struct Queue {
    Link *front; /* NULL when the queue is empty */
    Link *back;  /* NULL when the queue is empty */
};

Queue *queue_new(void) {
    Queue *queue = malloc(sizeof *queue);
    assert(queue != NULL);
    queue->front = NULL;
    queue->back = NULL;
    return queue;
}

void queue_free(Queue *queue) {
    while (!queue_is_empty(queue)) {
        queue_pop(queue);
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
    link->next = queue->front;

    if (queue->back == NULL) {
        queue->back = link;
    }
    queue->front = link;
}

Node queue_pop(Queue *queue) {
    Link *link = queue->front;
    Node node = link->node;

    queue->front = link->next;
    if (queue->front == NULL) {
        queue->back = NULL; /* It pointed at the link that is about to be freed. */
    }
    free(link);
    return node;
}
