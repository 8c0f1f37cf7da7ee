// Style: exact-size array, realloc by one on each push and pop, memmove on pop.
#include "queue.h"
#include <stdlib.h>
#include <string.h>
struct Queue { Node *a; size_t n; };
Queue *queue_new(void) { return calloc(1,sizeof(Queue)); }
void queue_free(Queue *q) { free(q->a); free(q); }
bool queue_is_empty(const Queue *q) { return !q->n; }
void queue_push(Queue *q,Node v) { q->a=realloc(q->a,++q->n*sizeof v); q->a[q->n-1]=v; }
Node queue_pop(Queue *q) { Node v=*q->a; memmove(q->a,q->a+1,--q->n*sizeof v); if (q->n) q->a=realloc(q->a,q->n*sizeof v); else { free(q->a); q->a=0; } return v; }
