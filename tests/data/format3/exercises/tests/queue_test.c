#include "queue.h"

#include "check.h"

static Queue *new_queue(void) {
    Queue *queue = queue_new();
    expect(queue != NULL, "queue_new returned NULL");
    return queue;
}

/* Pops, but gives NO_NODE for a queue that says it is empty. */
static Node try_pop(Queue *queue) {
    return queue_is_empty(queue) ? NO_NODE : queue_pop(queue);
}

/* Pushes 0, 1, 2 and so on, then checks that they come out in that order. */
static void fill_and_drain(Queue *queue, int count) {
    for (Node node = 0; node < count; node++) {
        queue_push(queue, node);
    }
    for (Node node = 0; node < count; node++) {
        Node popped = try_pop(queue);
        expect(popped != NO_NODE, "after %d pushes and %d pops, the queue is empty", count, node);
        expect(popped == node, "after pushing 0 to %d, pop number %d gave %d instead of %d",
               count - 1, node + 1, popped, node);
    }
    expect(queue_is_empty(queue), "after %d pushes and as many pops, it is not empty", count);
}

TEST(holds_one_node) {
    Queue *queue = new_queue();
    expect(queue_is_empty(queue), "a new queue says that it is not empty");
    queue_push(queue, 7);
    expect(!queue_is_empty(queue), "after one push, the queue says that it is empty");
    Node popped = queue_pop(queue);
    expect(popped == 7, "after pushing 7, pop gave %d", popped);
    expect(queue_is_empty(queue), "after one push and one pop, the queue is not empty");
    queue_free(queue);
}

TEST(pops_the_oldest_first) {
    Queue *queue = new_queue();
    queue_push(queue, 4);
    queue_push(queue, 7);
    queue_push(queue, 2);
    Node first = try_pop(queue);
    Node second = try_pop(queue);
    Node third = try_pop(queue);
    rule_out("queue-pops-newest", first == 2 && second == 7 && third == 4,
             "pushed 4, 7, 2, and the pops gave 2, 7, 4");
    expect(first == 4 && second == 7 && third == 2, "pushed 4, 7, 2, and the pops gave %d, %d, %d",
           first, second, third);
    queue_free(queue);
}

TEST(works_again_after_being_emptied) {
    Queue *queue = new_queue();
    fill_and_drain(queue, 2);
    queue_push(queue, 5);
    rule_out("queue-breaks-when-drained", try_pop(queue) != 5,
             "two pushes and two pops went well, but the next node pushed did not come out");
    fill_and_drain(queue, 3);
    for (int round = 0; round < 40; round++) {
        fill_and_drain(queue, 1);
    }
    queue_free(queue);
}

TEST(keeps_its_order_while_growing) {
    Queue *queue = new_queue();
    fill_and_drain(queue, 300);
    queue_free(queue);

    /* Now the front moves while the queue grows, as it does in a search. */
    queue = new_queue();
    for (Node round = 0; round < 300; round++) {
        queue_push(queue, 2 * round);
        queue_push(queue, 2 * round + 1);
        Node popped = try_pop(queue);
        rule_out("queue-breaks-when-grown", popped != round,
                 "300 pushes in a row work, but with a pop after every two pushes, pop number %d "
                 "gave the wrong node",
                 round + 1);
    }
    queue_free(queue);
}

TEST(grows_and_shrinks_in_waves) {
    Queue *queue = new_queue();
    Node pushed = 0;
    Node popped = 0;
    for (int peak = 5; peak < 50; peak += 3) {
        while (pushed - popped < peak) {
            queue_push(queue, pushed++);
        }
        /* Two pops for each push, so that the front moves on while the queue shrinks. */
        for (; pushed - popped > 1; popped++) {
            expect(try_pop(queue) == popped,
                   "after growing to %d nodes and shrinking to %d, pop gave the wrong node", peak,
                   pushed - popped);
            if (popped % 2 == 0) {
                queue_push(queue, pushed++);
            }
        }
    }
    queue_free(queue);
}

TEST(keeps_two_queues_apart) {
    Queue *first = new_queue();
    Queue *second = new_queue();
    expect(queue_is_empty(second), "a new queue says that it is not empty");
    queue_push(first, 1);
    rule_out("containers-share-state", !queue_is_empty(second),
             "a push to one queue made another queue non-empty");
    queue_push(second, 2);
    Node from_second = try_pop(second);
    Node from_first = try_pop(first);
    rule_out("containers-share-state", from_first == 2 || from_second == 1,
             "a node pushed to one queue came out of another");
    expect(from_first == 1 && from_second == 2, "two queues given 1 and 2 gave back %d and %d",
           from_first, from_second);
    queue_free(first);
    queue_free(second);
}

TEST(can_be_freed_while_it_holds_nodes) {
    Queue *queue = new_queue();
    for (Node node = 0; node < 300; node++) {
        queue_push(queue, node);
    }
    expect(!queue_is_empty(queue), "after 300 pushes, the queue says that it is empty");
    queue_free(queue);
}

TEST(holds_many_nodes_at_scale) {
    Queue *queue = new_queue();
    fill_and_drain(queue, 12000);
    for (int round = 0; round < 15000; round++) {
        fill_and_drain(queue, 7); /* Never many at once, but over 100,000 in all. */
    }
    for (Node node = 0; node < 5000; node++) {
        queue_push(queue, node); /* For queue_free to free. */
    }
    queue_free(queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_one_node),
        cmocka_unit_test(pops_the_oldest_first),
        cmocka_unit_test(works_again_after_being_emptied),
        cmocka_unit_test(keeps_its_order_while_growing),
        cmocka_unit_test(grows_and_shrinks_in_waves),
        cmocka_unit_test(keeps_two_queues_apart),
        cmocka_unit_test(can_be_freed_while_it_holds_nodes),
        cmocka_unit_test(holds_many_nodes_at_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
