/* Wrong: a removal leaves no tombstone, so values further along the probe are lost. */
#include "hash_set.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct { int value; enum { EMPTY, FULL } state; } Slot;
struct HashSet { Slot *slots; int capacity, size, used; };

static Slot *find(const HashSet *set, int value) {
    unsigned i = (unsigned)value * 2654435761u % set->capacity;
    while (set->slots[i].state != EMPTY) {
        if (set->slots[i].state == FULL && set->slots[i].value == value) break;
        i = (i + 1) % set->capacity;
    }
    return &set->slots[i];
}

static void rebuild(HashSet *set) {
    HashSet old = *set;
    set->capacity = 4 * old.size + 13;
    set->slots = calloc(set->capacity, sizeof(Slot));
    set->used = old.size;
    for (int i = 0; i < old.capacity; i++)
        if (old.slots[i].state == FULL) *find(set, old.slots[i].value) = old.slots[i];
    free(old.slots);
}

HashSet *hash_set_new(void) {
    HashSet *set = calloc(1, sizeof *set);
    rebuild(set);
    return set;
}

void hash_set_free(HashSet *set) {
    free(set->slots);
    free(set);
}

int hash_set_size(const HashSet *set) { return set->size; }

bool hash_set_has(const HashSet *set, int value) { return find(set, value)->state == FULL; }

void hash_set_add(HashSet *set, int value) {
    if (hash_set_has(set, value)) return;
    if (2 * set->used >= set->capacity) rebuild(set);
    *find(set, value) = (Slot){value, FULL};
    set->size++;
    set->used++;
}

void hash_set_remove(HashSet *set, int value) {
    if (!hash_set_has(set, value)) return;
    find(set, value)->state = EMPTY;
    set->size--;
}
