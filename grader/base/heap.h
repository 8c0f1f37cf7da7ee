/* A binary min-heap of the numbers 0 .. capacity - 1, in which any entry can move or leave. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double key;
    int item;
} HeapEntry;

typedef struct {
    int count;
    HeapEntry *entries; /* entries[0] has the least key */
    int *place;         /* of each item, counted from 1; 0 when it is absent */
} Heap;

Heap *heap_new(int capacity);
void heap_free(Heap *heap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Heap, heap_free)

/* Adds the item, or gives it a new key. */
void heap_set(Heap *heap, int item, double key);
void heap_remove(Heap *heap, int item);

static inline bool heap_holds(const Heap *heap, int item) {
    return heap->place[item] != 0;
}
