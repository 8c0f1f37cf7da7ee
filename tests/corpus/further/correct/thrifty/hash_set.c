/* Probes linearly, and shifts values back to close the gap after a removal. */
#include "hash_set.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct { int value; bool full; } Slot;
struct HashSet { Slot *slots; int size; unsigned mask; };

static unsigned home(const HashSet *set, int value) {
    unsigned x = value;
    x = (x ^ x >> 16) * 0x45d9f3bu;
    return (x ^ x >> 16) & set->mask;
}

static unsigned find(const HashSet *set, int value) {
    unsigned i = home(set, value);
    while (set->slots[i].full && set->slots[i].value != value) i = (i + 1) & set->mask;
    return i;
}

HashSet *hash_set_new(void) {
    HashSet *set = malloc(sizeof *set);
    *set = (HashSet){calloc(4, sizeof(Slot)), 0, 3};
    return set;
}

void hash_set_free(HashSet *set) {
    free(set->slots);
    free(set);
}

int hash_set_size(const HashSet *set) { return set->size; }

bool hash_set_has(const HashSet *set, int value) { return set->slots[find(set, value)].full; }

void hash_set_add(HashSet *set, int value) {
    if (hash_set_has(set, value)) return;
    set->slots[find(set, value)] = (Slot){value, true};
    if (4u * ++set->size <= 3 * set->mask) return;
    HashSet old = *set;
    set->mask = 2 * old.mask + 1;
    set->slots = calloc(set->mask + 1, sizeof(Slot));
    for (unsigned i = 0; i <= old.mask; i++)
        if (old.slots[i].full) set->slots[find(set, old.slots[i].value)] = old.slots[i];
    free(old.slots);
}

void hash_set_remove(HashSet *set, int value) {
    unsigned gap = find(set, value), mask = set->mask;
    if (!set->slots[gap].full) return;
    for (unsigned i = (gap + 1) & mask; set->slots[i].full; i = (i + 1) & mask)
        if (((i - home(set, set->slots[i].value)) & mask) >= ((i - gap) & mask)) {
            set->slots[gap] = set->slots[i];
            gap = i;
        }
    set->slots[gap].full = false;
    set->size--;
}
