/* An indexed heap with decrease-key, shared as static functions. `tie` orders equal keys. */
#ifndef HEAP_H
#define HEAP_H

#include "search.h"
#include <stdlib.h>

typedef struct {
    Node node;
    double key, tie;
} Slot;

/* Slots count from 1, so where[node] == 0 means "not in the heap". */
typedef struct {
    Slot *slots;
    int *where;
    int size;
} Heap;

static Heap heap_make(int n) {
    return (Heap){malloc((n + 1) * sizeof(Slot)), calloc(n, sizeof(int)), 0};
}

static void heap_drop(Heap *heap) {
    free(heap->slots);
    free(heap->where);
}

static int before(Slot a, Slot b) {
    return a.key != b.key ? a.key < b.key : a.tie < b.tie;
}

static void place(Heap *heap, int i, Slot slot) {
    heap->slots[i] = slot;
    heap->where[slot.node] = i;
}

/* Inserts the node, or lowers its key. */
static void heap_offer(Heap *heap, Node node, double key, double tie) {
    Slot slot = {node, key, tie};
    int i = heap->where[node] ? heap->where[node] : ++heap->size;
    for (; i > 1 && before(slot, heap->slots[i / 2]); i /= 2)
        place(heap, i, heap->slots[i / 2]);
    place(heap, i, slot);
}

static Node heap_take(Heap *heap) {
    Node top = heap->slots[1].node;
    Slot last = heap->slots[heap->size--];
    int i = 1;
    for (int child; (child = 2 * i) <= heap->size; i = child) {
        if (child < heap->size && before(heap->slots[child + 1], heap->slots[child]))
            child++;
        if (!before(heap->slots[child], last))
            break;
        place(heap, i, heap->slots[child]);
    }
    place(heap, i, last);
    heap->where[top] = 0;
    return top;
}

#endif
