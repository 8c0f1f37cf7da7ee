/* A stack as an array that grows. The top is the last slot in use:
 *
 *     nodes: [4][7][2][ ][ ][ ][ ][ ]      count 3, capacity 8
 *                   ^ top
 *
 * Doubling the array when it is full keeps the average cost of a push constant.
 */
#include "stack.h"

#include <assert.h>
#include <stdlib.h>

struct Stack {
    Node *nodes;
    int count;
    int capacity;
};

Stack *stack_new(void) {
    Stack *stack = malloc(sizeof *stack);
    assert(stack != NULL);
    stack->count = 0;
    stack->capacity = 8;
    stack->nodes = malloc(stack->capacity * sizeof(Node));
    assert(stack->nodes != NULL);
    return stack;
}

void stack_free(Stack *stack) {
    free(stack->nodes);
    free(stack);
}

bool stack_is_empty(const Stack *stack) {
    return stack->count == 0;
}

void stack_push(Stack *stack, Node node) {
    if (stack->count == stack->capacity) {
        stack->capacity *= 2;
        stack->nodes = realloc(stack->nodes, stack->capacity * sizeof(Node));
        assert(stack->nodes != NULL);
    }
    stack->nodes[stack->count] = node;
    stack->count++;
}

Node stack_pop(Stack *stack) {
    stack->count--;
    return stack->nodes[stack->count];
}
