/* An array that shrinks as well as grows, and prints each time it does. */
#include "stack.h"
#include <stdio.h>
#include <stdlib.h>

struct Stack {
    int *data, top, cap;
};

void grow(Stack *s, int cap) {
    printf("[ RESIZE ] %d\n", cap);
    s->data = realloc(s->data, (s->cap = cap) * sizeof(int));
}

Stack *stack_new() {
    Stack *s = calloc(1, sizeof(Stack));
    s->top = -1;
    grow(s, 2);
    return s;
}

void stack_free(Stack *s) {
    free(s->data);
    free(s);
}

bool stack_is_empty(const Stack *s) {
    return s->top < 0;
}

void stack_push(Stack *s, Node node) {
    if (++s->top == s->cap)
        grow(s, s->cap * 2);
    s->data[s->top] = node;
}

Node stack_pop(Stack *s) {
    if (s->cap > 8 && s->top < s->cap / 4)
        grow(s, s->cap / 2);
    return s->data[s->top--];
}
