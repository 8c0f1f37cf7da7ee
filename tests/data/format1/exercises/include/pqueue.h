/* A priority queue of nodes: the lowest priority comes out first. It is the frontier of
 * Dijkstra's algorithm, greedy search and A*.
 *
 * Judged by tests/pqueue_test.c, and for leaks and invalid memory accesses.
 * A priority queue holds any number of entries, and several can exist at once.
 */
#ifndef PATHGRADE_PQUEUE_H
#define PATHGRADE_PQUEUE_H

#include "search.h"

#include <stdbool.h>

/* You define `struct PQueue` in pqueue.c. */
typedef struct PQueue PQueue;

/* Returns an empty priority queue. The caller frees it with pqueue_free. */
PQueue *pqueue_new(void);

/* Frees the priority queue and all its memory, whether or not it is empty. */
void pqueue_free(PQueue *pqueue);

bool pqueue_is_empty(const PQueue *pqueue);

/* Adds an entry. A node that is pushed twice has two entries, and comes out twice.
 * A priority may be any number: a fraction, negative, or INFINITY. */
void pqueue_push(PQueue *pqueue, Node node, double priority);

/* Removes the entry with the lowest priority and returns its node. Ties come out in any order.
 * The priority queue must not be empty. */
Node pqueue_pop(PQueue *pqueue);

#endif
