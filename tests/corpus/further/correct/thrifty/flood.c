/* Works level by level in static arrays, taking each level from its end. */
#include "search.h"

#include <string.h>

static Node level[2][10000];
static char seen[10000];

void flood(const Graph *g, Node start) {
    memset(seen, 0, sizeof seen);
    seen[start] = 1;
    level[0][0] = start;
    for (int side = 0, count = 1; count > 0; side = !side) {
        int found = 0;
        while (count--) {
            Node u = level[side][count];
            graph_visit(g, u);
            for (int i = graph_degree(g, u); i--;) {
                Node v = graph_edge(g, u, i).to;
                if (!seen[v]) {
                    seen[v] = 1;
                    level[!side][found++] = v;
                }
            }
        }
        count = found;
    }
}
