#include<stdio.h>
#include<stdlib.h>
#include"search.h"
#include"path.h"
#define MAX 10005

static int vis[MAX];
static int par[MAX];
static int que[MAX];

Path bfs(const Graph *graph, Node start, Node goal)
{
int front=-1,rear=-1,i,x,y,n;
n=graph_node_count(graph);
for(i=0;i<n;i++)
{
par[i]=-1;
}
rear++;
que[rear]=start;
vis[start]=1;
while(front!=rear)
{
    front++;
    x=que[front];
    graph_visit(graph,x);
    if(x==goal)
    {
    printf("goal is found\n");
    return path_from_parents(par,start,goal);
    }
    for(i=0;i<graph_degree(graph,x);i++)
    {
        y=graph_edge(graph,x,i).to;
        if(vis[y]==0)
        {
        rear++;
        que[rear]=y;
        vis[y]=1;
        par[y]=x;
        }
    }
}
printf("goal is not found\n"); //why does this print for test 2
return NO_PATH;
}
