#include "pqueue.h"

#include "check.h"

#include <math.h>
#include <string.h>

static PQueue *new_pqueue(void) {
    PQueue *pqueue = pqueue_new();
    expect(pqueue != NULL, "pqueue_new returned NULL");
    return pqueue;
}

/* Pops, but gives NO_NODE for a priority queue that says it is empty. */
static Node try_pop(PQueue *pqueue) {
    return pqueue_is_empty(pqueue) ? NO_NODE : pqueue_pop(pqueue);
}

/* For each digit d, pushes node d with priority base + d * step. Returns the digits as they come
 * out, which should be in rising order. */
static const char *sort_digits(const char *digits, double base, double step) {
    static char popped[16];
    PQueue *pqueue = new_pqueue();
    size_t count = strlen(digits);
    for (size_t i = 0; i < count; i++) {
        Node node = digits[i] - '0';
        pqueue_push(pqueue, node, base + node * step);
    }
    for (size_t i = 0; i < count; i++) {
        Node node = try_pop(pqueue);
        popped[i] = (char)(node >= 0 && node <= 9 ? '0' + node : '?');
    }
    popped[count] = '\0';
    expect(pqueue_is_empty(pqueue), "after %zu pushes and as many pops, it is not empty", count);
    pqueue_free(pqueue);
    return popped;
}

static void expect_sorted(const char *digits, const char *sorted) {
    const char *popped = sort_digits(digits, 0, 1);
    expect(strcmp(popped, sorted) == 0,
           "pushed the one-digit priorities %s, and they came out as %s", digits, popped);
}

TEST(holds_one_entry) {
    PQueue *pqueue = new_pqueue();
    expect(pqueue_is_empty(pqueue), "a new priority queue says that it is not empty");
    pqueue_push(pqueue, 7, 2.5);
    expect(!pqueue_is_empty(pqueue), "after one push, it says that it is empty");
    Node popped = pqueue_pop(pqueue);
    expect(popped == 7, "after pushing node 7, pop gave %d", popped);
    expect(pqueue_is_empty(pqueue), "after one push and one pop, it is not empty");
    for (Node node = 0; node < 40; node++) {
        pqueue_push(pqueue, node, 1);
        popped = try_pop(pqueue);
        expect(popped == node, "emptied %d times, then given node %d, it gave back %d", node + 1,
               node, popped);
    }
    pqueue_free(pqueue);
}

TEST(pops_the_lowest_priority_first) {
    bool rises = strcmp(sort_digits("213", 0, 1), "123") == 0;
    bool falls = strcmp(sort_digits("213", 0, 1), "321") == 0;

    /* Now the lowest node has the highest priority: 9, 8 and 7 for nodes 1, 2 and 3. */
    const char *popped = sort_digits("213", 10, -1);
    bool by_node = strcmp(popped, "123") == 0;
    rule_out("pqueue-ordered-by-node", rises && by_node,
             "nodes 1, 2, 3 with priorities 9, 8, 7 came out as 1, 2, 3");
    rule_out("pqueue-pops-highest", falls && by_node,
             "pushed the priorities 2, 1, 3, and they came out as 3, 2, 1");
    expect(strcmp(popped, "321") == 0,
           "nodes 2, 1, 3 with priorities 8, 9, 7 came out in the order %s instead of 321", popped);
    expect_sorted("213", "123");
}

TEST(sorts_longer_sequences) {
    expect_sorted("213", "123");
    expect_sorted("321", "123");
    expect_sorted("132", "123");
    expect(strcmp(sort_digits("213", 10, -1), "321") == 0, "three entries came out unsorted");

    /* With four entries or more, a heap has to choose between two children. */
    const char *orders[] = {"1324",    "1234",    "4321",    "2413",      "13254",    "54321",
                            "1423567", "7654321", "4271635", "159263748", "987654321"};
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        const char *popped = sort_digits(orders[i], 0, 1);
        rule_out("pqueue-loses-order", strncmp(popped, "123456789", strlen(orders[i])) != 0,
                 "three entries work, but the one-digit priorities %s came out as %s", orders[i],
                 popped);
    }

    /* Some slips need luck to show, so keep swapping two of nine. */
    char order[] = "123456789";
    for (int round = 0; round < 300; round++) {
        int left = round % 9;
        int right = round * round % 11 % 9;
        char kept = order[left];
        order[left] = order[right];
        order[right] = kept;
        const char *popped = sort_digits(order, 0, 1);
        rule_out("pqueue-loses-order", strcmp(popped, "123456789") != 0,
                 "three entries work, but the one-digit priorities %s came out as %s", order,
                 popped);
    }
}

TEST(tells_close_and_huge_priorities_apart) {
    expect_sorted("31425", "12345");
    rule_out("pqueue-truncates-priorities", strcmp(sort_digits("31425", 0, 0.1), "12345") != 0,
             "the priorities 3, 1, 4, 2, 5 come out sorted, but 0.3, 0.1, 0.4, 0.2, 0.5 do not");
    rule_out("pqueue-truncates-priorities", strcmp(sort_digits("31425", 1e10, 1), "12345") != 0,
             "the priorities 3, 1, 4, 2, 5 come out sorted, but not with 1e10 added to each");
    expect(strcmp(sort_digits("31425", 0, 3e9), "12345") == 0,
           "priorities that are billions apart came out unsorted");
    expect(strcmp(sort_digits("31425", 0, 0.00001), "12345") == 0,
           "priorities that are 0.00001 apart came out unsorted");
}

TEST(takes_negative_and_infinite_priorities) {
    expect_sorted("213", "123");
    expect(strcmp(sort_digits("213", -3, 1), "123") == 0,
           "the priorities -1, -2, 0 came out unsorted");
    expect(strcmp(sort_digits("7", INFINITY, 0), "7") == 0,
           "a node with the priority INFINITY did not come out");
}

TEST(keeps_ties_and_repeated_nodes) {
    expect_sorted("2121", "1122");

    PQueue *pqueue = new_pqueue();
    pqueue_push(pqueue, 4, 9);
    pqueue_push(pqueue, 6, 5);
    pqueue_push(pqueue, 4, 0);
    Node first = try_pop(pqueue);
    Node second = try_pop(pqueue);
    Node third = try_pop(pqueue);
    expect(first == 4 && second == 6 && third == 4,
           "pushed node 4 at 9, node 6 at 5 and node 4 at 0, and the pops gave %d, %d, %d", first,
           second, third);

    pqueue_push(pqueue, 1, 3);
    pqueue_push(pqueue, 2, 3);
    first = try_pop(pqueue);
    second = try_pop(pqueue);
    expect((first == 1 && second == 2) || (first == 2 && second == 1),
           "pushed nodes 1 and 2 with one priority, and the pops gave %d and %d", first, second);
    pqueue_free(pqueue);
}

TEST(mixes_pushes_and_pops) {
    enum { COUNT = 211 };          /* A prime, so node * 89 % COUNT takes every value once. */
    bool waiting[COUNT] = {false}; /* By priority. */
    PQueue *pqueue = new_pqueue();
    for (Node node = 0; node < COUNT; node++) {
        int priority = node * 89 % COUNT;
        pqueue_push(pqueue, node, priority);
        waiting[priority] = true;
        if (node % 3 == 2) {
            int lowest = 0;
            while (!waiting[lowest]) {
                lowest++;
            }
            Node popped = try_pop(pqueue);
            expect(popped >= 0 && popped < COUNT && popped * 89 % COUNT == lowest,
                   "after %d pushes with pops between them, pop missed the lowest priority, %d",
                   node + 1, lowest);
            waiting[lowest] = false;
        }
    }
    pqueue_free(pqueue); /* It still holds entries. */
}

TEST(grows_and_shrinks_in_waves) {
    PQueue *pqueue = new_pqueue();
    const int peaks[] = {20, 20, 70, 70};
    for (int wave = 0; wave < 4; wave++) {
        for (Node node = 0; node < peaks[wave]; node++) {
            pqueue_push(pqueue, node, node);
        }
        for (Node node = 0; node < peaks[wave]; node++) {
            expect(try_pop(pqueue) == node,
                   "emptied %d times and given %d entries, pop number %d gave the wrong node", wave,
                   peaks[wave], node + 1);
        }
    }
    pqueue_free(pqueue);
}

TEST(keeps_two_priority_queues_apart) {
    PQueue *first = new_pqueue();
    PQueue *second = new_pqueue();
    expect(pqueue_is_empty(second), "a new priority queue says that it is not empty");
    pqueue_push(first, 1, 1);
    rule_out("containers-share-state", !pqueue_is_empty(second),
             "a push to one priority queue made another non-empty");
    pqueue_push(second, 2, 2);
    Node from_second = try_pop(second);
    Node from_first = try_pop(first);
    rule_out("containers-share-state", from_first == 2 || from_second == 1,
             "a node pushed to one priority queue came out of another");
    expect(from_first == 1 && from_second == 2, "given nodes 1 and 2, they gave back %d and %d",
           from_first, from_second);
    pqueue_free(first);
    pqueue_free(second);
}

TEST(holds_many_entries_at_scale) {
    enum { COUNT = 10007 }; /* Another prime. */
    PQueue *pqueue = new_pqueue();
    for (int i = 0; i < COUNT; i++) {
        Node node = i * 4001 % COUNT;
        pqueue_push(pqueue, node, node);
    }
    for (Node node = 0; node < COUNT; node++) {
        expect(try_pop(pqueue) == node, "with %d entries, pop number %d gave the wrong node", COUNT,
               node + 1);
    }
    pqueue_free(pqueue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_one_entry),
        cmocka_unit_test(pops_the_lowest_priority_first),
        cmocka_unit_test(sorts_longer_sequences),
        cmocka_unit_test(tells_close_and_huge_priorities_apart),
        cmocka_unit_test(takes_negative_and_infinite_priorities),
        cmocka_unit_test(keeps_ties_and_repeated_nodes),
        cmocka_unit_test(mixes_pushes_and_pops),
        cmocka_unit_test(grows_and_shrinks_in_waves),
        cmocka_unit_test(keeps_two_priority_queues_apart),
        cmocka_unit_test(holds_many_entries_at_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
