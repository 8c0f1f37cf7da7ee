// Style: A* as Dijkstra on reduced costs c+h(v)-h(u), never reopening, cleanup attributes.
#include "search.h"
#include "pqueue.h"
#include "path.h"
#include <stdlib.h>
static void fr(void *p) { free(*(void**)p); }
static void fq(PQueue **q) { pqueue_free(*q); }
#define AUTO __attribute__((cleanup(fr)))
Path astar(const Graph *G, Node s, Node t) {
    int n=graph_node_count(G); AUTO double *d=calloc(n,sizeof *d); AUTO char *st=calloc(n,1); AUTO Node *par=calloc(n,sizeof *par);
    __attribute__((cleanup(fq))) PQueue *q=pqueue_new(); pqueue_push(q,s,0);
    while (!pqueue_is_empty(q)) { Node u=pqueue_pop(q); if (st[u]==2) continue; st[u]=2; graph_visit(G,u);
        if (u==t) return path_from_parents(par,s,t);
        for (int i=0;i<graph_degree(G,u);i++) { Edge e=graph_edge(G,u,i); double x=d[u]+(e.cost+graph_estimate(G,e.to)-graph_estimate(G,u));
            if (!st[e.to]||(st[e.to]==1&&x<d[e.to])) { st[e.to]=1; par[e.to]=u; pqueue_push(q,e.to,d[e.to]=x); } } }
    return NO_PATH;
}
