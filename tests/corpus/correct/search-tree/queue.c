/* A circular linked list that keeps only a pointer to its last cell. */
#include "queue.h"
#include <stdlib.h>

typedef struct Cell {
    Node node;
    struct Cell *next;
} Cell;

struct Queue {
    Cell *last;
};

Queue *queue_new(void) {
    return calloc(1, sizeof(Queue));
}

void queue_free(Queue *q) {
    while (q->last)
        queue_pop(q);
    free(q);
}

bool queue_is_empty(const Queue *q) {
    return !q->last;
}

void queue_push(Queue *q, Node node) {
    Cell *cell = malloc(sizeof *cell);
    *cell = (Cell){node, q->last ? q->last->next : cell};
    if (q->last)
        q->last->next = cell;
    q->last = cell;
}

Node queue_pop(Queue *q) {
    Cell *first = q->last->next;
    Node node = first->node;
    q->last->next = first->next;
    if (first == q->last)
        q->last = NULL;
    free(first);
    return node;
}
