/* Wrong: keeps exploring after the goal is visited; memset is given the node count instead of the byte count, so most parents stay uninitialised; calls graph_visit after the neighbours instead of before. */
#include <stdlib.h>
#include <string.h>
#include <stdint.h>
#include "path.h"
#include "search.h"

#define GET(b, i) ((b)[(i) / 8] & (1 << ((i) % 8)))
#define SET(b, i) ((b)[(i) / 8] |= (1 << ((i) % 8)))

struct ctx { const Graph *g; uint8_t *bits; Node *up; Node goal; };

static void walk(struct ctx *c, Node v) {
	SET(c->bits, v);
	if (v != c->goal) {
		for (int e = 0, d = graph_degree(c->g, v); e < d; e++) {
			Node w = graph_edge(c->g, v, e).to;
			if (GET(c->bits, w)) continue;
			c->up[w] = v;
			walk(c, w);
		}
	}
	graph_visit(c->g, v);
}

Path dfs_recursive(const Graph *graph, Node start, Node goal) {
	int n = graph_node_count(graph);
	struct ctx c = { graph, calloc(n / 8 + 1, 1), malloc(n * sizeof(Node)), goal };
	memset(c.up, NO_NODE, n);
	walk(&c, start);
	Path p = path_from_parents(c.up, start, goal);
	free(c.bits);
	free(c.up);
	return p;
}
