#include "stack.h"

#include "check.h"

static Stack *new_stack(void) {
    Stack *stack = stack_new();
    expect(stack != NULL, "stack_new returned NULL");
    return stack;
}

/* Pops, but gives NO_NODE for a stack that says it is empty. */
static Node try_pop(Stack *stack) {
    return stack_is_empty(stack) ? NO_NODE : stack_pop(stack);
}

/* Pushes 0, 1, 2 and so on, then checks that they come out in reverse. */
static void fill_and_drain(Stack *stack, int count) {
    for (Node node = 0; node < count; node++) {
        stack_push(stack, node);
    }
    for (int pops = 0; pops < count; pops++) {
        Node popped = try_pop(stack);
        Node newest = count - 1 - pops;
        expect(popped != NO_NODE, "after %d pushes and %d pops, the stack is empty", count, pops);
        expect(popped == newest, "after pushing 0 to %d, pop number %d gave %d instead of %d",
               count - 1, pops + 1, popped, newest);
    }
    expect(stack_is_empty(stack), "after %d pushes and as many pops, it is not empty", count);
}

TEST(holds_one_node) {
    Stack *stack = new_stack();
    expect(stack_is_empty(stack), "a new stack says that it is not empty");
    stack_push(stack, 7);
    expect(!stack_is_empty(stack), "after one push, the stack says that it is empty");
    Node popped = stack_pop(stack);
    expect(popped == 7, "after pushing 7, pop gave %d", popped);
    expect(stack_is_empty(stack), "after one push and one pop, the stack is not empty");
    stack_free(stack);
}

TEST(pops_the_newest_first) {
    Stack *stack = new_stack();
    stack_push(stack, 4);
    stack_push(stack, 7);
    stack_push(stack, 2);
    Node first = try_pop(stack);
    Node second = try_pop(stack);
    Node third = try_pop(stack);
    rule_out("stack-pops-oldest", first == 4 && second == 7 && third == 2,
             "pushed 4, 7, 2, and the pops gave 4, 7, 2");
    expect(first == 2 && second == 7 && third == 4, "pushed 4, 7, 2, and the pops gave %d, %d, %d",
           first, second, third);
    stack_free(stack);
}

TEST(works_again_after_being_emptied) {
    Stack *stack = new_stack();
    fill_and_drain(stack, 2);
    fill_and_drain(stack, 3);
    for (int round = 0; round < 40; round++) {
        fill_and_drain(stack, 1);
    }
    stack_free(stack);
}

TEST(keeps_its_order_while_growing) {
    Stack *stack = new_stack();
    for (Node round = 0; round < 300; round++) {
        stack_push(stack, round);
        stack_push(stack, 1000);
        Node popped = try_pop(stack);
        expect(popped == 1000, "with %d nodes below it, 1000 was pushed, and pop gave %d",
               round + 1, popped);
    }
    for (Node round = 299; round >= 0; round--) {
        Node popped = try_pop(stack);
        expect(popped == round, "the stack should hold 0 to %d, but pop gave %d", round, popped);
    }
    stack_free(stack);
}

TEST(grows_and_shrinks_in_waves) {
    Stack *stack = new_stack();
    for (int peak = 5; peak < 200; peak *= 2) {
        fill_and_drain(stack, peak);
        fill_and_drain(stack, peak);
    }
    stack_free(stack);
}

TEST(keeps_two_stacks_apart) {
    Stack *first = new_stack();
    Stack *second = new_stack();
    expect(stack_is_empty(second), "a new stack says that it is not empty");
    stack_push(first, 1);
    rule_out("containers-share-state", !stack_is_empty(second),
             "a push to one stack made another stack non-empty");
    stack_push(second, 2);
    Node from_second = try_pop(second);
    Node from_first = try_pop(first);
    rule_out("containers-share-state", from_first == 2 || from_second == 1,
             "a node pushed to one stack came out of another");
    expect(from_first == 1 && from_second == 2, "two stacks given 1 and 2 gave back %d and %d",
           from_first, from_second);
    stack_free(first);
    stack_free(second);
}

TEST(can_be_freed_while_it_holds_nodes) {
    Stack *stack = new_stack();
    for (Node node = 0; node < 300; node++) {
        stack_push(stack, node);
    }
    expect(!stack_is_empty(stack), "after 300 pushes, the stack says that it is empty");
    stack_free(stack);
}

TEST(holds_many_nodes_at_scale) {
    Stack *stack = new_stack();
    fill_and_drain(stack, 12000);
    for (Node node = 0; node < 5000; node++) {
        stack_push(stack, node); /* For stack_free to free. */
    }
    stack_free(stack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_one_node),
        cmocka_unit_test(pops_the_newest_first),
        cmocka_unit_test(works_again_after_being_emptied),
        cmocka_unit_test(keeps_its_order_while_growing),
        cmocka_unit_test(grows_and_shrinks_in_waves),
        cmocka_unit_test(keeps_two_stacks_apart),
        cmocka_unit_test(can_be_freed_while_it_holds_nodes),
        cmocka_unit_test(holds_many_nodes_at_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
