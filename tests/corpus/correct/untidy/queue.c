/* Two arrays used as stacks, a non-static helper named as in stack.c, and a leftover main. */
#include "queue.h"
#include <stdio.h>
#include <stdlib.h>

struct pile {
    int *data, n, cap;
};

struct Queue {
    struct pile in, out;
};

void grow(struct pile *p, int x) {
    if (p->n == p->cap)
        p->data = realloc(p->data, (p->cap = p->cap * 2 + 1) * sizeof(int));
    p->data[p->n++] = x;
}

Queue *queue_new() {
    return calloc(1, sizeof(Queue));
}

void queue_free(Queue *q) {
    free(q->in.data);
    free(q->out.data);
    free(q);
}

bool queue_is_empty(const Queue *q) {
    return q->in.n + q->out.n == 0;
}

void queue_push(Queue *q, Node node) {
    grow(&q->in, node);
}

Node queue_pop(Queue *q) {
    if (q->out.n == 0)
        while (q->in.n)
            grow(&q->out, q->in.data[--q->in.n]);
    return q->out.data[--q->out.n];
}

int main() {
    Queue *q = queue_new();
    queue_push(q, 5);
    printf("%d\n", queue_pop(q));
    queue_free(q);
}
