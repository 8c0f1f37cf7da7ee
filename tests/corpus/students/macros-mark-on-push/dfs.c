/* Wrong: marks nodes when they are pushed instead of when they are popped. */
#include "path.h"
#include "search.h"
#include <string.h>

#define PUSH(x) (stk[sp++] = (x))
#define POP()   (stk[--sp])
#define EMPTY   (sp == 0)
#define NBR(u, k) (graph_edge(graph, u, k).to)

Path dfs(const Graph *graph, Node start, Node goal)
{
        const int N = graph_node_count(graph);
        Node stk[N], dad[N];
        char mark[N];
        int sp = 0;

        memset(mark, 0, sizeof mark);
        memset(dad, -1, sizeof dad);
        PUSH(start);
        mark[start] = 1;
        while (!EMPTY) {
                Node u = POP();
                graph_visit(graph, u);
                if (u == goal)
                        break;
                for (int k = 0; k < graph_degree(graph, u); k++) {
                        Node w = NBR(u, k);
                        if (mark[w])
                                continue;
                        mark[w] = 1;
                        dad[w] = u;
                        PUSH(w);
                }
        }
        return path_from_parents(dad, start, goal);
}
