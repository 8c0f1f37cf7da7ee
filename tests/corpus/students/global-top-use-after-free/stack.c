/* Wrong: the top pointer is a global shared by all stacks; pop reads the value from a link after freeing it. */
#include "stack.h"
#include <stdio.h>
#include <stdlib.h>

struct plate {
	Node value;
	struct plate *below;
};
struct plate *top = NULL;

struct Stack {
	int height;
};

Stack *stack_new(void) {
	Stack *st = (Stack *)malloc(sizeof(Stack));
	st->height = 0;
	return st;
}

void stack_free(Stack *st) {
	for (; st->height > 0; st->height--) {
		struct plate *b = top->below;
		free(top);
		top = b;
	}
	free(st);
}

bool stack_is_empty(const Stack *st) {
	return st->height == 0 ? true : false;
}

void stack_push(Stack *st, Node node) {
	struct plate *newplate = (struct plate *)malloc(sizeof(struct plate));
	newplate->value = node;
	newplate->below = top;
	top = newplate;
	st->height++;
}

Node stack_pop(Stack *st) {
	if (top == NULL) {
		printf("Stack Underflow\n");
		return -1;
	}
	struct plate *old = top;
	top = top->below;
	free(old);
	st->height--;
	return old->value;
}
