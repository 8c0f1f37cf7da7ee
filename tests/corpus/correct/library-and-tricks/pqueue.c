// Style: recursive skew heap, one malloc per entry.
#include "pqueue.h"
#include <stdlib.h>
typedef struct H { double p; Node n; struct H *l,*r; } H;
struct PQueue { H *h; };
static H *meld(H *a,H *b) { if (!a||!b) return a?:b; if (b->p<a->p) return meld(b,a); H *t=meld(a->r,b); a->r=a->l; a->l=t; return a; }
static void kill_all(H *h) { if (h) { kill_all(h->l); kill_all(h->r); free(h); } }
PQueue *pqueue_new(void) { return calloc(1,sizeof(PQueue)); }
void pqueue_free(PQueue *q) { kill_all(q->h); free(q); }
bool pqueue_is_empty(const PQueue *q) { return !q->h; }
void pqueue_push(PQueue *q,Node n,double p) { H *h=malloc(sizeof *h); *h=(H){p,n,0,0}; q->h=meld(q->h,h); }
Node pqueue_pop(PQueue *q) { H h=*q->h; free(q->h); q->h=meld(h.l,h.r); return h.n; }
