// Style: POSIX tsearch tree as the open set, long double costs, ties to the lower h.
#define _GNU_SOURCE
#include "search.h"
#include <search.h>
#include <stdlib.h>
#include <math.h>
/* <search.h> is shadowed by the course's header, so declare what is needed. */
void *tsearch(const void*,void**,int(*)(const void*,const void*)); void *tdelete(const void*,void**,int(*)(const void*,const void*));
void tdestroy(void*,void(*)(void*)); void twalk_r(const void*,void(*)(const void*,int,void*),void*);
typedef struct R { long double g,h; struct R *up; char known,open; } R;
static int cmp(const void *a,const void *b) { const R *x=a,*y=b; long double p=x->g+x->h,q=y->g+y->h; return p!=q?(p<q?-1:1):x->h!=y->h?(x->h<y->h?-1:1):(x>y)-(x<y); }
static void first(const void *n,int w,void *o) { R **r=o; if (!*r&&(w==1||w==3)) *r=*(R*const*)n; }
static void nop(void *p) { (void)p; }
Path astar(const Graph *G, Node s, Node t) {
    R *r=calloc(graph_node_count(G),sizeof *r); void *root=0; Path p=NO_PATH;
    r[s]=(R){0,graph_estimate(G,s),0,1,1}; tsearch(r+s,&root,cmp);
    while (root) { R *u=0; twalk_r(root,first,&u); tdelete(u,&root,cmp); u->open=0; graph_visit(G,u-r);
        if (u==r+t) { for (R *x=u;x;x=x->up) p.length++; p.nodes=calloc(p.length,sizeof(Node)); int k=p.length; for (R *x=u;x;x=x->up) p.nodes[--k]=x-r; break; }
        for (int i=0;i<graph_degree(G,u-r);i++) { Edge e=graph_edge(G,u-r,i); R *v=r+e.to;
            if (v->known&&v->g<=u->g+e.cost) continue;
            if (v->open) tdelete(v,&root,cmp);
            *v=(R){u->g+e.cost,graph_estimate(G,e.to),u,1,1}; tsearch(v,&root,cmp); } }
    tdestroy(root,nop); free(r); return p;
}
