/* A sorted array: a binary search finds the place, and memmove makes room. Right, but O(n). */
#include "pqueue.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Node node;
    double priority;
} Entry;

struct PQueue {
    Entry *entries; /* the lowest priority last */
    int count;
    int room;
};

PQueue *pqueue_new(void) {
    return calloc(1, sizeof(PQueue));
}

void pqueue_free(PQueue *queue) {
    free(queue->entries);
    free(queue);
}

bool pqueue_is_empty(const PQueue *queue) {
    return queue->count == 0;
}

void pqueue_push(PQueue *queue, Node node, double priority) {
    if (queue->count == queue->room) {
        queue->room = 2 * queue->room + 8;
        queue->entries = realloc(queue->entries, queue->room * sizeof(Entry));
    }

    int low = 0;
    for (int high = queue->count; low < high;) {
        int middle = (low + high) / 2;
        if (queue->entries[middle].priority > priority) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    memmove(queue->entries + low + 1, queue->entries + low, (queue->count++ - low) * sizeof(Entry));
    queue->entries[low] = (Entry){node, priority};
}

Node pqueue_pop(PQueue *queue) {
    return queue->entries[--queue->count].node;
}
