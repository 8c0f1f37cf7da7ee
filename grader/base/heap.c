#include "base/heap.h"

Heap *heap_new(int capacity) {
    Heap *heap = g_new0(Heap, 1);
    heap->entries = g_new(HeapEntry, (gsize)capacity);
    heap->place = g_new0(int, (gsize)capacity);
    return heap;
}

void heap_free(Heap *heap) {
    g_free(heap->entries);
    g_free(heap->place);
    g_free(heap);
}

static void put(Heap *heap, int slot, HeapEntry entry) {
    heap->entries[slot] = entry;
    heap->place[entry.item] = slot + 1;
}

/* Stores the entry, starting from a free slot and moving up or down as its key demands. */
static void settle(Heap *heap, int slot, HeapEntry entry) {
    const HeapEntry *entries = heap->entries;
    while (slot > 0 && entry.key < entries[(slot - 1) / 2].key) {
        put(heap, slot, entries[(slot - 1) / 2]);
        slot = (slot - 1) / 2;
    }

    for (int child = 2 * slot + 1; child < heap->count; child = 2 * slot + 1) {
        child += child + 1 < heap->count && entries[child + 1].key < entries[child].key;
        if (entries[child].key >= entry.key) {
            break;
        }
        put(heap, slot, entries[child]);
        slot = child;
    }
    put(heap, slot, entry);
}

void heap_set(Heap *heap, int item, double key) {
    int slot = heap_holds(heap, item) ? heap->place[item] - 1 : heap->count++;
    settle(heap, slot, (HeapEntry){key, item});
}

void heap_remove(Heap *heap, int item) {
    int slot = heap->place[item] - 1;
    heap->place[item] = 0;
    if (slot < --heap->count) {
        settle(heap, slot, heap->entries[heap->count]);
    }
}
