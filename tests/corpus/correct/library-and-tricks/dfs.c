// Style: computed-goto state machine; a random unvisited neighbour each step; the stack is the path.
#include "search.h"
#include <stdlib.h>
Path dfs(const Graph *G, Node s, Node t) {
    static void *const st[]={&&enter,&&choose,&&back};
    int n=graph_node_count(G), top=0; Node *p=malloc(n*sizeof *p), v=s; char *m=calloc(n,1);
enter: p[top++]=v; m[v]=1; graph_visit(G,v);
    if (v==t) { free(m); return (Path){p,top}; }
choose: { int c=0; Node u=p[top-1];
    for (int i=0;i<graph_degree(G,u);i++) { Node w=graph_edge(G,u,i).to; if (!m[w] && rand()%++c==0) v=w; }
    goto *st[c?0:2]; }
back: if (--top) goto *st[1];
    free(m); free(p); return NO_PATH;
}
