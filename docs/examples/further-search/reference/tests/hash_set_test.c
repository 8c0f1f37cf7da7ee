/* Hidden tests: students learn only how many passed. */
#include "hash_set.h"

#include "check.h"

/* Removing a value must not hide the ones that wanted the same slot. */
TEST(agrees_with_an_array_of_flags) {
    enum { VALUES = 97, SPACING = 1024 };
    bool held[VALUES] = {false};
    int size = 0;
    unsigned random = 1;

    HashSet *set = hash_set_new();
    for (int step = 0; step < 2000; step++) {
        random = random * 1103515245U + 12345U;
        int index = (int)((random >> 8) % VALUES);
        bool adds = (random >> 24) % 3 != 0;
        int value = (index - VALUES / 2) * SPACING;
        expect(hash_set_has(set, value) == held[index], "step %d is wrong about %d", step, value);

        if (adds) {
            hash_set_add(set, value);
        } else {
            hash_set_remove(set, value);
        }
        size += adds - held[index];
        held[index] = adds;
        expect(hash_set_size(set) == size, "after step %d, the size is wrong", step);
    }
    hash_set_free(set);
}

TEST(keeps_two_sets_apart) {
    HashSet *first = hash_set_new();
    HashSet *second = hash_set_new();
    hash_set_add(first, 1);
    expect(!hash_set_has(second, 1) && hash_set_size(second) == 0, "two sets share their values");
    hash_set_free(first);
    hash_set_free(second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_an_array_of_flags),
        cmocka_unit_test(keeps_two_sets_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
