/* Exercise 1: a queue.
 *
 * Nodes leave a queue in the order they came, like people at a counter:
 *
 *     push 4, push 7, push 2      front [4 7 2] back
 *     pop gives 4                 front [7 2] back
 *
 * Two designs work well. Choose one:
 *   - a linked list, with pointers to its first and last links;
 *   - an array that grows with realloc, with the positions of the front and the back.
 *
 * include/queue.h says what each function must do. Check: pathgrade grade --only queue
 */
#include "queue.h"

#include <stdlib.h>

struct Queue {
    int replace_me; /* TODO: the fields of your queue. */
};

Queue *queue_new(void) {
    /* TODO: allocate a Queue and make it empty. */
    return NULL;
}

void queue_free(Queue *queue) {
    /* TODO: free what the queue holds, then the queue. */
    (void)queue; /* This only quiets "unused parameter". Delete such lines as you go. */
}

bool queue_is_empty(const Queue *queue) {
    /* TODO */
    (void)queue;
    return true;
}

void queue_push(Queue *queue, Node node) {
    /* TODO: add the node at the back, making room if need be. */
    (void)queue;
    (void)node;
}

Node queue_pop(Queue *queue) {
    /* TODO: remove the node at the front and return it. */
    (void)queue;
    return NO_NODE;
}
