// Style: radix heap on the bit patterns of doubles, entries in an arena.
#include "search.h"
#include "path.h"
#include <stdint.h>
#include <stdlib.h>
typedef union { double d; uint64_t u; } K;
typedef struct E { K k; Node v,from; struct E *nx; } E;
#define PUT(e) do { E *_e=(e); int _b=_e->k.u==last?0:64-__builtin_clzll(_e->k.u^last); _e->nx=B[_b]; B[_b]=_e; } while(0)
Path dijkstra(const Graph *G, Node s, Node t) {
    int n=graph_node_count(G); E *A=malloc((graph_edge_count(G)+1)*sizeof *A),*a=A,*B[65]={0}; uint64_t last=0;
    Node *par=malloc(n*sizeof *par); for (int i=0;i<n;i++) par[i]=NO_NODE;
    *a=(E){{0},s,s,0}; PUT(a++);
    for (;;) {
        int b=0; while (b<65&&!B[b]) b++;
        if (b==65) break;
        if (b) { E *l=B[b]; B[b]=0; last=UINT64_MAX; for (E *e=l;e;e=e->nx) if (e->k.u<last) last=e->k.u;
            while (l) { E *x=l; l=l->nx; PUT(x); } }
        E *e=B[0]; B[0]=e->nx;
        if (par[e->v]!=NO_NODE) continue;
        par[e->v]=e->from; if (e->v==t) break;
        graph_visit(G,e->v);
        for (int i=0;i<graph_degree(G,e->v);i++) { Edge x=graph_edge(G,e->v,i); *a=(E){{e->k.d+x.cost},x.to,e->v,0}; PUT(a++); }
    }
    Path p=path_from_parents(par,s,t); free(par); free(A); return p;
}
