#include "search.h"
#include <stdlib.h>
#include <string.h>

#define MX 10005
#define rep(i,n) for(int i=0;i<(n);i++)

static int q[MX],p[MX],d[MX];

Path bfs(const Graph *g, Node s, Node t){
  memset(d,0,sizeof d);
  int h=0,e=0;
  q[e++]=s; d[s]=1;
  while(h<e&&!d[t]){
    int x=q[h++];
    graph_visit(g,x);
    rep(j,graph_degree(g,x)){
      int y=graph_edge(g,x,j).to;
      if(!d[y]) d[y]=d[x]+1,p[y]=x,q[e++]=y;
    }
  }
  if(!d[t]) return NO_PATH;

  // d = nodes on path
  int L=d[t];
  int *r=malloc(L*sizeof(int));
  rep(j,L){
    r[L-1-j]=t;
    t=p[t];
  }
  return (Path){r,L};
}
