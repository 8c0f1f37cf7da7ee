/* Wrong: growing the ring buffer does not move the wrapped-round entries; queue_free frees the struct but not the buffer. */
#include "queue.h"
#include <stdlib.h>
#define START_SIZE 8

struct Queue {
    Node *buf;
    unsigned rd, cnt, cap;
};

Queue *queue_new(void) {
    Queue *self = malloc(sizeof *self);
    if (!self) exit(1);
    self->buf = malloc(START_SIZE * sizeof(Node));
    self->rd = self->cnt = 0;
    self->cap = START_SIZE;
    return self;
}

void queue_free(Queue *self) { free(self); }

bool queue_is_empty(const Queue *self) { return self->cnt < 1; }

void queue_push(Queue *self, Node node) {
    if (self->cnt == self->cap) {
        self->cap <<= 1;
        self->buf = realloc(self->buf, self->cap * sizeof(Node));
    }
    self->buf[(self->rd + self->cnt) % self->cap] = node;
    self->cnt++;
}

Node queue_pop(Queue *self) {
    Node n = self->buf[self->rd];
    self->rd = (self->rd + 1) % self->cap;
    self->cnt--;
    return n;
}
