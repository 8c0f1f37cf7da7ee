// Style: level-synchronous BFS on bitsets, highest node first, no queue; path shrunk with realloc.
#include "search.h"
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
Path bfs(const Graph *G, Node s, Node t) {
    int n=graph_node_count(G), W=(n+63)/64;
    uint64_t seen[W], cur[W], nxt[W]; Node par[n];
    memset(seen,0,sizeof seen); memset(cur,0,sizeof cur);
    seen[s/64]=cur[s/64]=1ull<<s%64;
    for (int any=1; any && !(seen[t/64]>>t%64&1);) {
        any=0; memset(nxt,0,sizeof nxt);
        for (int w=W;w--;) while (cur[w]) {
            int b=63-__builtin_clzll(cur[w]), u=w*64+b; cur[w]^=1ull<<b;
            graph_visit(G,u);
            for (int i=graph_degree(G,u);i--;) { Node v=graph_edge(G,u,i).to;
                if (!(seen[v/64]>>v%64&1)) { seen[v/64]|=1ull<<v%64; nxt[v/64]|=1ull<<v%64; par[v]=u; any=1; } }
        }
        memcpy(cur,nxt,sizeof cur);
    }
    if (!(seen[t/64]>>t%64&1)) return NO_PATH;
    Node *p=malloc(n*sizeof *p); int k=n;
    for (Node v=t;;v=par[v]) { p[--k]=v; if (v==s) break; }
    memmove(p,p+k,(n-k)*sizeof *p);
    return (Path){realloc(p,(n-k)*sizeof *p),n-k};
}
