/* A linked list whose head cell is the Stack itself. */
#include "stack.h"
#include <stdlib.h>

struct Stack {
    Node node;
    Stack *below;
};

Stack *stack_new(void) {
    return calloc(1, sizeof(Stack));
}

void stack_free(Stack *s) {
    for (Stack *below; s; s = below) {
        below = s->below;
        free(s);
    }
}

bool stack_is_empty(const Stack *s) {
    return s->below == NULL;
}

void stack_push(Stack *s, Node node) {
    Stack *cell = malloc(sizeof *cell);
    *cell = *s;
    *s = (Stack){node, cell};
}

Node stack_pop(Stack *s) {
    Stack top = *s;
    *s = *top.below;
    free(top.below);
    return top.node;
}
