#include<stdlib.h>
#include"search.h"
#include"path.h"
typedef long long ll;
#define mp(a,b) ((ll)(a)<<32|(b))
#define fi(x) ((int)((x)>>32))
#define se(x) ((int)((x)&0xffffffff))
// push (node, parent) for every edge and dedupe on pop -> at most m+1 pushes
Path bfs(const Graph*g,Node A,Node B)
{
	int n=graph_node_count(g),m=graph_edge_count(g);
	ll*Q=malloc((m+2)*sizeof(ll));
	int lst[n];
	for(int i=n;i--;)
		lst[i]=-1;
	int L=1,R=0;
	Q[++R]=mp(A,A);
	for(;L<=R&&lst[B]<0;L++)
	{
		int now=fi(Q[L]);
		if(lst[now]>=0)
			continue;
		lst[now]=se(Q[L]);
		graph_visit(g,now);
		int c=graph_degree(g,now);
		for(int i=0;i<c;i++)
			Q[++R]=mp(graph_edge(g,now,i).to,now);
	}
	free(Q);
	return path_from_parents(lst,A,B);
}
