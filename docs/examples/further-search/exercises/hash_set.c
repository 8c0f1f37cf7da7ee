/* A hash set: a table in which a value's slot is worked out from the value itself.
 *
 * Two values may want the same slot. Chain them in a list, or look for the next free slot. Let the
 * table grow as it fills. include/hash_set.h says what each function does.
 *
 * Check: pathgrade grade --only hash_set
 */
#include "hash_set.h"

#include <stdlib.h>

/* TODO: define struct HashSet, and fill in the functions. */

HashSet *hash_set_new(void) {
    return NULL;
}

void hash_set_free(HashSet *set) {
    (void)set;
}

int hash_set_size(const HashSet *set) {
    (void)set;
    return 0;
}

bool hash_set_has(const HashSet *set, int value) {
    (void)set;
    (void)value;
    return false;
}

void hash_set_add(HashSet *set, int value) {
    (void)set;
    (void)value;
}

void hash_set_remove(HashSet *set, int value) {
    (void)set;
    (void)value;
}
