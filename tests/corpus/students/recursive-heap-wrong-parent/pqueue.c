/* Wrong: computes a slot's parent as i / 2 in a heap that starts at slot 0. */
#include "pqueue.h"
#include <stdlib.h>

#define PARENT(i) ((i) / 2)
#define LEFT(i) (2 * (i) + 1)
#define RIGHT(i) (2 * (i) + 2)

typedef struct { double key; Node val; } pair_t;
struct PQueue { pair_t *A; size_t heap_size, length; };

static void exchange(pair_t *x, pair_t *y) { pair_t z = *x; *x = *y; *y = z; }

static void min_heapify(PQueue *Q, size_t i)
{
    size_t smallest = i;
    if (LEFT(i) < Q->heap_size && Q->A[LEFT(i)].key < Q->A[smallest].key) smallest = LEFT(i);
    if (RIGHT(i) < Q->heap_size && Q->A[RIGHT(i)].key < Q->A[smallest].key) smallest = RIGHT(i);
    if (smallest != i) {
        exchange(&Q->A[i], &Q->A[smallest]);
        min_heapify(Q, smallest);
    }
}

static void bubble(PQueue *Q, size_t i)
{
    if (i == 0 || Q->A[PARENT(i)].key <= Q->A[i].key) return;
    exchange(&Q->A[i], &Q->A[PARENT(i)]);
    bubble(Q, PARENT(i));
}

PQueue *pqueue_new(void) { return calloc(1, sizeof(PQueue)); }
void pqueue_free(PQueue *Q) { free(Q->A); free(Q); }
bool pqueue_is_empty(const PQueue *Q) { return Q->heap_size == 0; }

void pqueue_push(PQueue *Q, Node node, double priority)
{
    if (Q->heap_size == Q->length) {
        Q->length = Q->length * 2 + 1;
        Q->A = realloc(Q->A, Q->length * sizeof(pair_t));
    }
    Q->A[Q->heap_size] = (pair_t){priority, node};
    bubble(Q, Q->heap_size++);
}

Node pqueue_pop(PQueue *Q)
{
    Node min = Q->A[0].val;
    Q->A[0] = Q->A[--Q->heap_size];
    min_heapify(Q, 0);
    return min;
}
