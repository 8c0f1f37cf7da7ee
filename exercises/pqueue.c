/* Exercise 7: a priority queue.
 *
 * Each entry is a node with a priority, and pop takes the entry with the lowest priority.
 * The usual design is a binary heap: an array read as a tree, in which no entry has a lower
 * priority than its parent. The lowest is then always in slot 0.
 *
 *            1             slot:      0 1 2 3 4
 *          /   \           priority:  1 3 2 7 4
 *         3     2
 *        / \               The children of slot i are 2i + 1 and 2i + 2.
 *       7   4              Its parent is (i - 1) / 2.
 *
 *   push: put the entry in the next free slot. While it is lower than its parent, swap them.
 *   pop:  take slot 0, and move the last entry there. While a child is lower than it, swap it
 *         with the lower of its children.
 *
 * include/pqueue.h says what each function must do. Check: pathgrade grade --only pqueue
 */
#include "pqueue.h"

#include <stdlib.h>

struct PQueue {
    int replace_me; /* TODO: the fields of your queue. */
};

PQueue *pqueue_new(void) {
    /* TODO: allocate a PQueue and make it empty. */
    return NULL;
}

void pqueue_free(PQueue *pqueue) {
    /* TODO: free what the queue holds, then the queue. */
    (void)pqueue;
}

bool pqueue_is_empty(const PQueue *pqueue) {
    /* TODO */
    (void)pqueue;
    return true;
}

void pqueue_push(PQueue *pqueue, Node node, double priority) {
    /* TODO: add the entry, making room if need be. */
    (void)pqueue;
    (void)node;
    (void)priority;
}

Node pqueue_pop(PQueue *pqueue) {
    /* TODO: remove the entry with the lowest priority and return its node. */
    (void)pqueue;
    return NO_NODE;
}
