// Style: GNU nested function as the qsort comparator, alloca, chatty printing.
#include "search.h"
#include "path.h"
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
Path greedy(const Graph *G, Node s, Node t) {
    int n=graph_node_count(G),k=0; Node *o=alloca(n*sizeof *o),*par=memset(alloca(n*sizeof *par),255,n*sizeof *par);
    int cmp(const void *a,const void *b) { double x=graph_estimate(G,*(const Node*)a),y=graph_estimate(G,*(const Node*)b); return (x<y)-(x>y); }
    o[k++]=par[s]=s;
    while (k) { qsort(o,k,sizeof *o,cmp); Node u=o[--k]; graph_visit(G,u);
        printf("take %d h=%g open=%d\n",u,graph_estimate(G,u),k);
        if (u==t) break;
        for (int i=0;i<graph_degree(G,u);i++) { Node v=graph_edge(G,u,i).to; fprintf(stderr,"  edge %d->%d\n",u,v); if (par[v]<0) par[o[k++]=v]=u; } }
    return path_from_parents(par,s,t);
}
