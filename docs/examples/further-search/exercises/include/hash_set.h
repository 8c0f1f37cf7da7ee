/* A set of ints. Any int may be in it, 0 and negative ones too.
 *
 * Judged by tests/hash_set_test.c, by a few hidden tests, and for its use of memory.
 */
#ifndef HASH_SET_H
#define HASH_SET_H

#include <stdbool.h>

typedef struct HashSet HashSet;

HashSet *hash_set_new(void);
void hash_set_free(HashSet *set);
int hash_set_size(const HashSet *set);
bool hash_set_has(const HashSet *set, int value);

/* Each of these does nothing if the set is already as asked. */
void hash_set_add(HashSet *set, int value);
void hash_set_remove(HashSet *set, int value);

#endif
