#include <stdlib.h>
#include <string.h>
#include "search.h"

#define rep(i,n) for(int i=0;i<(n);++i)

// O(V+E), d = -1 means unseen
Path bfs(const Graph *g, Node s, Node t){
    int n=graph_node_count(g);
    int *d=malloc(4*n),*p=malloc(4*n),*q=malloc(4*n);
    memset(d,-1,4*n);
    int l=0,r=0;
    d[s]=0;p[s]=s;q[r++]=s;
    while(l<r){
        int u=q[l++];
        graph_visit(g,u);
        if(u==t)break;
        rep(j,graph_degree(g,u)){
            int v=graph_edge(g,u,j).to;
            if(~d[v])continue;
            d[v]=d[u]+1;
            p[v]=u;
            q[r++]=v;
        }
    }
    Path ans={0};
    if(~d[t]){
        ans.length=d[t]+1;
        ans.nodes=malloc(4*ans.length);
        for(int k=d[t];k>=0;k--,t=p[t])ans.nodes[k]=t;
    }
    free(d);free(p);free(q);
    return ans;
}
