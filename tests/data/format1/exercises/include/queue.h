/* A queue of nodes: first in, first out. It is the frontier of breadth-first search.
 *
 * Judged by tests/queue_test.c, and for leaks and invalid memory accesses.
 * A queue holds any number of nodes, and several queues can exist at once.
 */
#ifndef PATHGRADE_QUEUE_H
#define PATHGRADE_QUEUE_H

#include "search.h"

#include <stdbool.h>

/* You define `struct Queue` in queue.c. */
typedef struct Queue Queue;

/* Returns an empty queue. The caller frees it with queue_free. */
Queue *queue_new(void);

/* Frees the queue and all its memory, whether or not it is empty. */
void queue_free(Queue *queue);

bool queue_is_empty(const Queue *queue);

/* Adds `node` at the back. */
void queue_push(Queue *queue, Node node);

/* Removes and returns the node that has waited longest. The queue must not be empty. */
Node queue_pop(Queue *queue);

#endif
