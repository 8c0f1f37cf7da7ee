// Correct: functional style; a singly linked list with recursive append and recursive free.
#include "queue.h"
#include <stdlib.h>
typedef struct L { Node v; struct L *next; } L;
struct Queue { L *l; };
static L *append(L *l, Node v) { if (!l) { l = calloc(1, sizeof *l); l->v = v; } else l->next = append(l->next, v); return l; }
static void drop(L *l) { if (l) { drop(l->next); free(l); } }
Queue *queue_new(void) { return calloc(1, sizeof(Queue)); }
void queue_free(Queue *q) { drop(q->l); free(q); }
bool queue_is_empty(const Queue *q) { return !q->l; }
void queue_push(Queue *q, Node v) { q->l = append(q->l, v); }
Node queue_pop(Queue *q) { L x = *q->l; free(q->l); q->l = x.next; return x.v; }
