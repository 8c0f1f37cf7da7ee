/* Exercise 2: a stack.
 *
 * The node pushed last leaves first, like the top plate of a pile:
 *
 *     push 4, push 7, push 2      bottom [4 7 2] top
 *     pop gives 2                 bottom [4 7] top
 *
 * Keep the nodes in an array from malloc, with a count of the slots in use and a capacity.
 * When it is full, double it with realloc. A linked list works too.
 *
 * include/stack.h says what each function must do. Check: pathgrade grade --only stack
 */
#include "stack.h"

#include <stdlib.h>

struct Stack {
    int replace_me; /* TODO: the fields of your stack. */
};

Stack *stack_new(void) {
    /* TODO: allocate a Stack and make it empty. */
    return NULL;
}

void stack_free(Stack *stack) {
    /* TODO: free what the stack holds, then the stack. */
    (void)stack; /* This only quiets "unused parameter". Delete such lines as you go. */
}

bool stack_is_empty(const Stack *stack) {
    /* TODO */
    (void)stack;
    return true;
}

void stack_push(Stack *stack, Node node) {
    /* TODO: add the node on top, making room if need be. */
    (void)stack;
    (void)node;
}

Node stack_pop(Stack *stack) {
    /* TODO: remove the node on top and return it. */
    (void)stack;
    return NO_NODE;
}
