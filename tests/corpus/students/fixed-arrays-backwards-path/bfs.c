/* Wrong: global arrays hold only 1000 nodes; the path is returned from goal to start. */
#include <stdio.h>
#include <stdlib.h>
#include "search.h"
#define MAX 1000

int Q[MAX], vis[MAX], par[MAX];
int front, rear;

Path bfs(const Graph *graph, Node start, Node goal) {
int i,x,y,n;
Path p;
n=graph_node_count(graph);
for(i=0;i<n;i++){ vis[i]=0; par[i]=-1; }
front=rear=0;
Q[rear++]=start;
vis[start]=1;
while(front<rear){
    x=Q[front++];
    graph_visit(graph,x);
    //printf("x=%d\n",x);
    if(x==goal) break;
    for(i=0;i<graph_degree(graph,x);i++){
    y=graph_edge(graph,x,i).to;
    if(vis[y]==0){ vis[y]=1; par[y]=x; Q[rear++]=y; }
    }
}
if(vis[goal]==0) return NO_PATH;
p.nodes=malloc(n*sizeof(Node));
p.length=0;
for(x=goal;x!=-1;x=par[x]) p.nodes[p.length++]=x;
return p;
}
