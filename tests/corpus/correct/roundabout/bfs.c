// Correct: Python style; the queue holds whole paths, copied at each push.
#include "path.h"
#include "pqueue.h"
#include "stack.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
Path bfs(const Graph *G, Node s, Node t) { int n = graph_node_count(G), h = 0, k = 0; Path *q = malloc(n * sizeof *q), r = NO_PATH; bool *seen = calloc(n, 1);
    q[k] = (Path){malloc(sizeof s), 1}; q[k++].nodes[0] = s; seen[s] = true;
    while (h < k) { Path p = q[h++]; Node u = p.nodes[p.length - 1]; graph_visit(G, u); if (u == t) { r = p; break; }
        for (int i = 0; i < graph_degree(G, u); i++) { Node v = graph_edge(G, u, i).to; if (seen[v]) continue; seen[v] = true;
            Path c = {malloc((p.length + 1) * sizeof v), p.length + 1}; for (int j = 0; j < p.length; j++) c.nodes[j] = p.nodes[j]; c.nodes[p.length] = v; q[k++] = c; }
        free(p.nodes); }
    while (h < k) free(q[h++].nodes);
    free(q); free(seen); return r; }
