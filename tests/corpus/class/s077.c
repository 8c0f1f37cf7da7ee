#include <stdlib.h>
#include "search.h"

// my queue.c still crashes so im just using an array

Path bfs(const Graph *g, Node s, Node t)
{
	int N=graph_node_count(g);
	int *a=malloc(4*N+4),*d=calloc(N,4),*p=calloc(N,4);
	int l=0,r=0,i,u,v;
	Path ans={0,0};
	a[r++]=s; d[s]=1;
	for(;l<r;l++)
	{
		u=a[l];
		graph_visit(g,u);
		if(u==t) break;
		for(i=graph_degree(g,u);i--;)
		{
			v=graph_edge(g,u,i).to;
			if(v==u||d[v]) continue;
			d[v]=d[u]+1; p[v]=u;
			a[r++]=v;
		}
	}
	if(d[t])
	{
		ans.length=d[t];
		ans.nodes=malloc(4*d[t]);
		for(u=t,i=d[t]-1;i>=0;i--,u=p[u]) ans.nodes[i]=u;
	}
	free(a);free(d);free(p);
	return ans;
}
