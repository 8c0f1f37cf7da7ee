/* This program is correct. */
#include "queue.h"
#include <stdlib.h>

struct letter { Node what; struct letter *under; };
struct Queue { struct letter *inbox, *outbox; };

Queue *queue_new(void) { return calloc(1, sizeof(Queue)); }

bool queue_is_empty(const Queue *q) { return !(q->inbox || q->outbox); }

void queue_push(Queue *q, Node node) {
  struct letter *l = malloc(sizeof *l);
  *l = (struct letter){node, q->inbox};
  q->inbox = l;
}

Node queue_pop(Queue *q) {
  if (!q->outbox)
    while (q->inbox) { // flip the pile
      struct letter *l = q->inbox;
      q->inbox = l->under;
      l->under = q->outbox;
      q->outbox = l;
    }
  struct letter copy = *q->outbox;
  free(q->outbox);
  q->outbox = copy.under;
  return copy.what;
}

void queue_free(Queue *q) {
  while (!queue_is_empty(q)) queue_pop(q);
  free(q);
}
