/* A chain of ever larger blocks, each with a flexible array member. */
#include "stack.h"
#include <stdlib.h>

typedef struct Block {
    struct Block *below;
    int used, room;
    Node nodes[];
} Block;

struct Stack {
    Block *top;
};

Stack *stack_new(void) {
    return calloc(1, sizeof(Stack));
}

void stack_free(Stack *s) {
    while (s->top)
        stack_pop(s);
    free(s);
}

bool stack_is_empty(const Stack *s) {
    return !s->top;
}

void stack_push(Stack *s, Node node) {
    if (!s->top || s->top->used == s->top->room) {
        int room = s->top ? 2 * s->top->room : 4;
        Block *block = malloc(sizeof *block + room * sizeof(Node));
        block->below = s->top;
        block->used = 0;
        block->room = room;
        s->top = block;
    }
    s->top->nodes[s->top->used++] = node;
}

Node stack_pop(Stack *s) {
    Block *block = s->top;
    Node node = block->nodes[--block->used];
    if (block->used == 0) {
        s->top = block->below;
        free(block);
    }
    return node;
}
