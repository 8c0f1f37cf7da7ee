/* Each slot holds a linked list of the values that want it. The table doubles when it has as many
 * values as slots, so the lists stay short. */
#include "hash_set.h"

#include <assert.h>
#include <stdlib.h>

typedef struct Link {
    int value;
    struct Link *next;
} Link;

struct HashSet {
    Link **slots;
    int slot_count;
    int size;
};

/* Multiplying by a large odd number spreads out values that are close, or evenly spaced. */
static Link **slot_of(const HashSet *set, int value) {
    unsigned mixed = (unsigned)value * 2654435761U;
    return &set->slots[(mixed ^ (mixed >> 16)) % set->slot_count];
}

/* The pointer that leads to the value's link, or else the NULL that ends its list. */
static Link **find(const HashSet *set, int value) {
    Link **place = slot_of(set, value);
    while (*place != NULL && (*place)->value != value) {
        place = &(*place)->next;
    }
    return place;
}

static void resize(HashSet *set, int slot_count) {
    Link **old_slots = set->slots;
    int old_count = set->slot_count;
    set->slots = calloc(slot_count, sizeof(Link *));
    assert(set->slots != NULL);
    set->slot_count = slot_count;

    for (int i = 0; i < old_count; i++) {
        while (old_slots[i] != NULL) {
            Link *link = old_slots[i];
            old_slots[i] = link->next;
            link->next = *slot_of(set, link->value);
            *slot_of(set, link->value) = link;
        }
    }
    free(old_slots);
}

HashSet *hash_set_new(void) {
    HashSet *set = calloc(1, sizeof *set);
    assert(set != NULL);
    resize(set, 8);
    return set;
}

void hash_set_free(HashSet *set) {
    for (int i = 0; i < set->slot_count; i++) {
        while (set->slots[i] != NULL) {
            Link *link = set->slots[i];
            set->slots[i] = link->next;
            free(link);
        }
    }
    free(set->slots);
    free(set);
}

int hash_set_size(const HashSet *set) {
    return set->size;
}

bool hash_set_has(const HashSet *set, int value) {
    return *find(set, value) != NULL;
}

void hash_set_add(HashSet *set, int value) {
    if (hash_set_has(set, value)) {
        return;
    }
    if (set->size == set->slot_count) {
        resize(set, 2 * set->slot_count);
    }

    Link *link = malloc(sizeof *link);
    assert(link != NULL);
    *link = (Link){value, *slot_of(set, value)};
    *slot_of(set, value) = link;
    set->size++;
}

void hash_set_remove(HashSet *set, int value) {
    Link **place = find(set, value);
    Link *link = *place;
    if (link != NULL) {
        *place = link->next;
        free(link);
        set->size--;
    }
}
