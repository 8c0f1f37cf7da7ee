/* Wrong: realloc is given the number of elements instead of the number of bytes. */
#include "stack.h"
#include <stdlib.h>

struct Stack { int top; int max; Node* arr; };

Stack *stack_new(void) {
    Stack* s = malloc(sizeof(Stack));
    s -> top = -1;
    s -> max = 50;
    s -> arr = malloc(50 * sizeof(Node));
    return s;
}
void stack_free(Stack *s) {
    free(s -> arr);
    free(s);
}
bool stack_is_empty(const Stack *s) {
    if (s -> top == -1) return true;
    else return false;
}
void stack_push(Stack *s, Node node) {
    if (s -> top == s -> max - 1) {
        s -> max = s -> max * 2;
        s -> arr = realloc(s -> arr, s -> max);
    }
    s -> top = s -> top + 1;
    s -> arr[s -> top] = node;
}
Node stack_pop(Stack *s) {
    s -> top = s -> top - 1;
    return s -> arr[s -> top + 1];
}
