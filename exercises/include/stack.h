/* A stack of nodes: last in, first out. It is the frontier of depth-first search.
 *
 * Judged by tests/stack_test.c, and for leaks and invalid memory accesses.
 * A stack holds any number of nodes, and several stacks can exist at once.
 */
#ifndef PATHGRADE_STACK_H
#define PATHGRADE_STACK_H

#include "search.h"

#include <stdbool.h>

/* You define `struct Stack` in stack.c. */
typedef struct Stack Stack;

/* Returns an empty stack. The caller frees it with stack_free. */
Stack *stack_new(void);

/* Frees the stack and all its memory, whether or not it is empty. */
void stack_free(Stack *stack);

bool stack_is_empty(const Stack *stack);

/* Adds `node` on top. */
void stack_push(Stack *stack, Node node);

/* Removes and returns the node pushed most recently. The stack must not be empty. */
Node stack_pop(Stack *stack);

#endif
