#include "hash_set.h"

#include "check.h"

#include <limits.h>

TEST(holds_what_was_added) {
    HashSet *set = hash_set_new();
    expect(hash_set_size(set) == 0 && !hash_set_has(set, 7), "a new set is not empty");
    hash_set_add(set, 7);
    expect(hash_set_has(set, 7), "7 was added, and is not in the set");
    expect(!hash_set_has(set, 8), "only 7 was added, and 8 is in the set");
    expect(hash_set_size(set) == 1, "after one add, the size is %d", hash_set_size(set));
    hash_set_free(set);
}

TEST(holds_a_value_once) {
    HashSet *set = hash_set_new();
    hash_set_add(set, 7);
    hash_set_add(set, 7);
    rule_out("set-keeps-duplicates", hash_set_size(set) == 2,
             "7 was added twice, and the size is 2");

    hash_set_remove(set, 7);
    hash_set_remove(set, 7);
    expect(!hash_set_has(set, 7), "7 was added twice and removed, and is still in the set");
    expect(hash_set_size(set) == 0, "after 7 was removed twice, the size is %d",
           hash_set_size(set));
    hash_set_free(set);
}

TEST(holds_any_int) {
    const int values[] = {0, -1, -7, INT_MIN, INT_MAX};
    HashSet *set = hash_set_new();
    for (int i = 0; i < 5; i++) {
        expect(!hash_set_has(set, values[i]), "%d is in the set before it is added", values[i]);
        hash_set_add(set, values[i]);
        expect(hash_set_has(set, values[i]), "%d was added, and is not in the set", values[i]);
    }
    hash_set_free(set);
}

static void expect_room_for(int count) {
    HashSet *set = hash_set_new();
    for (int i = 0; i < count; i++) {
        hash_set_add(set, i * 37);
    }
    for (int i = 0; i < count; i++) {
        rule_out("set-loses-values-when-grown", !hash_set_has(set, i * 37),
                 "of %d values that were added, %d is not in the set", count, i * 37);
        expect(!hash_set_has(set, i * 37 + 1), "%d is in the set, and was never added", i * 37 + 1);
    }
    expect(hash_set_size(set) == count, "after %d adds, the size is %d", count, hash_set_size(set));
    hash_set_free(set);
}

TEST(grows) {
    expect_room_for(300);
}

TEST(grows_at_scale) {
    expect_room_for(20000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_what_was_added), cmocka_unit_test(holds_a_value_once),
        cmocka_unit_test(holds_any_int),        cmocka_unit_test(grows),
        cmocka_unit_test(grows_at_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
