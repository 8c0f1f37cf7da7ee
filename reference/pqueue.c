/* A priority queue as a binary heap: an array read as a tree, in which no entry has a lower
 * priority than its parent.
 *
 *            1             slot:      0 1 2 3 4
 *          /   \           priority:  1 3 2 7 4
 *         3     2
 *        / \               The children of slot i are 2i + 1 and 2i + 2.
 *       7   4              Its parent is (i - 1) / 2.
 *
 * A push or a pop puts one entry out of place, and swaps along one branch mend that. A branch
 * of a heap with n entries is about log2(n) long.
 */
#include "pqueue.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    Node node;
    double priority;
} Entry;

struct PQueue {
    Entry *entries;
    int count;
    int capacity;
};

static void swap(Entry *entries, int a, int b) {
    Entry kept = entries[a];
    entries[a] = entries[b];
    entries[b] = kept;
}

/* Moves an entry towards the root while it is lower than its parent. */
static void sift_up(Entry *entries, int slot) {
    while (slot > 0) {
        int parent = (slot - 1) / 2;
        if (entries[parent].priority <= entries[slot].priority) {
            return;
        }
        swap(entries, slot, parent);
        slot = parent;
    }
}

/* Moves an entry away from the root while one of its children is lower. */
static void sift_down(Entry *entries, int count, int slot) {
    while (true) {
        int left = 2 * slot + 1;
        int right = 2 * slot + 2;
        int lowest = slot;
        if (left < count && entries[left].priority < entries[lowest].priority) {
            lowest = left;
        }
        if (right < count && entries[right].priority < entries[lowest].priority) {
            lowest = right;
        }
        if (lowest == slot) {
            return;
        }
        swap(entries, slot, lowest);
        slot = lowest;
    }
}

PQueue *pqueue_new(void) {
    PQueue *pqueue = malloc(sizeof *pqueue);
    assert(pqueue != NULL);
    pqueue->count = 0;
    pqueue->capacity = 8;
    pqueue->entries = malloc(pqueue->capacity * sizeof(Entry));
    assert(pqueue->entries != NULL);
    return pqueue;
}

void pqueue_free(PQueue *pqueue) {
    free(pqueue->entries);
    free(pqueue);
}

bool pqueue_is_empty(const PQueue *pqueue) {
    return pqueue->count == 0;
}

void pqueue_push(PQueue *pqueue, Node node, double priority) {
    if (pqueue->count == pqueue->capacity) {
        pqueue->capacity *= 2;
        pqueue->entries = realloc(pqueue->entries, pqueue->capacity * sizeof(Entry));
        assert(pqueue->entries != NULL);
    }
    pqueue->entries[pqueue->count] = (Entry){node, priority};
    sift_up(pqueue->entries, pqueue->count);
    pqueue->count++;
}

Node pqueue_pop(PQueue *pqueue) {
    Node lowest = pqueue->entries[0].node;
    pqueue->count--;
    pqueue->entries[0] = pqueue->entries[pqueue->count];
    sift_down(pqueue->entries, pqueue->count, 0);
    return lowest;
}
