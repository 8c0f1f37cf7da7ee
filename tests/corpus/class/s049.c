#include <stdlib.h>
#include <string.h>
#include "search.h"

Path bfs(const Graph *g, Node s, Node t) {
	int n=graph_node_count(g);
	// column 0 = queue, column 1 = parent+1 (so 0 is unseen)
	int (*a)[2]=calloc(n,sizeof(int[2]));
	int h=0,cnt=1,ok=0;
	a[0][0]=s;
	a[s][1]=s+1;
	for(;h<cnt;h++){
		int c=a[h][0];
		graph_visit(g,c);
		if(c==t){ok=1;break;}
		int d=graph_degree(g,c);
		for(int i=0;i<d;i++){
			int y=graph_edge(g,c,i).to;
			if(!a[y][1]){a[y][1]=c+1;a[cnt++][0]=y;}
		}
	}
	if(!ok){free(a);return NO_PATH;}

	// fill from the right then slide it down
	int *r=malloc(n*sizeof(int));
	int k=n;
	r[--k]=t;
	while(t!=s){
		t=a[t][1]-1;
		r[--k]=t;
	}
	memmove(r,r+k,(n-k)*sizeof(int));
	free(a);
	Path p={r,n-k};
	return p;
}
