/* A heap over the caller's array, with duplicates. Ties are last in, first out. */
#ifndef LAZY_H
#define LAZY_H

#include "search.h"

typedef struct {
    double key;
    Node node;
    int serial;
} Item;

#define LESS(a, b) ((a).key < (b).key || ((a).key == (b).key && (a).serial > (b).serial))

static void put(Item *heap, int *size, Item item) {
    int i = (*size)++;
    for (; i && LESS(item, heap[(i - 1) / 2]); i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = item;
}

static Item get(Item *heap, int *size) {
    Item top = heap[0], last = heap[--*size];
    int i = 0, c;
down:
    c = 2 * i + 1;
    if (c + 1 < *size && LESS(heap[c + 1], heap[c]))
        c++;
    if (c < *size && LESS(heap[c], last)) {
        heap[i] = heap[c];
        i = c;
        goto down;
    }
    heap[i] = last;
    return top;
}

#endif
