// Correct: does not include stack.h; has its own non-static stack_push/stack_pop, and a global named visit.
#include "path.h"
#include <stdlib.h>
typedef struct L { Node v; struct L *next; } L;
void stack_push(L **s, Node v) { L *x = malloc(sizeof *x); *x = (L){v, *s}; *s = x; }
Node stack_pop(L **s) { L x = **s; free(*s); *s = x.next; return x.v; }
char *visit;
Path dfs(const Graph *G, Node s, Node t) { int n = graph_node_count(G); visit = calloc(n, 1); Node *par = calloc(n, sizeof *par); L *st = NULL; stack_push(&st, s);
    while (st) { Node u = stack_pop(&st); if (visit[u] || visit[t]) continue; visit[u] = 1; graph_visit(G, u);
        for (int i = 0; i < graph_degree(G, u); i++) { Node v = graph_edge(G, u, i).to; if (!visit[v]) { par[v] = u; stack_push(&st, v); } } }
    Path p = visit[t] ? path_from_parents(par, s, t) : NO_PATH; free(par); free(visit); return p; }
