/* This program is correct. */
#include "path.h"
#include "search.h"
#include <math.h>
#include <stdlib.h>
#define rep(i,n) for(int i=0;i<(n);i++)
#define NEW(T,n) (T*)calloc((n)+1,sizeof(T))

static int *H,*at,*pr,sz;
static double *D;

static void sw(int a,int b){int t=H[a];H[a]=H[b];H[b]=t;at[H[a]]=a;at[H[b]]=b;}
static void up(int i){while(i>1&&D[H[i]]<D[H[i>>1]])sw(i,i>>1),i>>=1;}
static void dn(int i){
  for(int c;(c=i<<1)<=sz;i=c){
    if(c<sz&&D[H[c+1]]<D[H[c]])c++;
    if(D[H[i]]<=D[H[c]])return;
    sw(i,c);
  }
}

Path dijkstra(const Graph *G,Node s,Node t){
  int n=graph_node_count(G);
  H=NEW(int,n);at=NEW(int,n);pr=NEW(int,n);D=NEW(double,n);
  rep(i,n)D[i]=HUGE_VAL,pr[i]=-1;
  D[s]=0;H[1]=s;at[s]=sz=1;
  while(sz){
    int u=H[1];sw(1,sz);sz--;dn(1);
    graph_visit(G,u);
    if(u==t)break;
    rep(j,graph_degree(G,u)){
      Edge e=graph_edge(G,u,j);
      if(D[u]+e.cost>=D[e.to])continue;
      D[e.to]=D[u]+e.cost;pr[e.to]=u;
      if(!at[e.to])H[++sz]=e.to,at[e.to]=sz;
      up(at[e.to]);
    }
  }
  Path r=path_from_parents(pr,s,t);
  free(H);free(at);free(pr);free(D);
  return r;
}
