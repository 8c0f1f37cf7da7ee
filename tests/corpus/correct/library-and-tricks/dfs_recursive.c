// Style: mutual recursion through a callback iterator, trail linked through stack frames, longjmp out.
#include "search.h"
#include <setjmp.h>
#include <stdlib.h>
typedef struct T { Node n; int d; struct T *up; } T;
typedef struct { const Graph *g; Node t; char *m; jmp_buf j; Path p; } C;
static void each(C *c,T *t,void (*f)(C*,T*,Node)) { for (int i=graph_degree(c->g,t->n);i--;) f(c,t,graph_edge(c->g,t->n,i).to); }
static void step(C *c,T *up,Node n) {
    if (c->m[n]) return;
    T me={n,up?up->d+1:1,up}; c->m[n]=1; graph_visit(c->g,n);
    if (n==c->t) { c->p=(Path){malloc(me.d*sizeof(Node)),me.d}; for (T *x=&me;x;x=x->up) c->p.nodes[x->d-1]=x->n; longjmp(c->j,1); }
    each(c,&me,step);
}
Path dfs_recursive(const Graph *g, Node s, Node t) {
    C *volatile c=calloc(1,sizeof(C)); c->g=g; c->t=t; c->m=calloc(graph_node_count(g),1);
    if (!setjmp(c->j)) step(c,NULL,s);
    Path p=c->p; free(c->m); free(c); return p;
}
