/* A stack whose block ends in a one-element array that is allocated larger: the struct hack. */
#include "stack.h"

#include <stdlib.h>

typedef struct {
    int room;
    Node items[1];
} Block;

struct Stack {
    int count;
    Block *block;
};

static Block *resize(Block *block, int room) {
    block = realloc(block, sizeof(Block) + (room - 1) * sizeof(Node));
    block->room = room;
    return block;
}

Stack *stack_new(void) {
    Stack *stack = malloc(sizeof(Stack));
    *stack = (Stack){0, resize(NULL, 4)};
    return stack;
}

void stack_free(Stack *stack) {
    free(stack->block);
    free(stack);
}

bool stack_is_empty(const Stack *stack) {
    return stack->count == 0;
}

void stack_push(Stack *stack, Node node) {
    if (stack->count == stack->block->room) {
        stack->block = resize(stack->block, 2 * stack->count);
    }
    stack->block->items[stack->count++] = node;
}

Node stack_pop(Stack *stack) {
    return stack->block->items[--stack->count];
}
