#include <stdlib.h>
#include <stdbool.h>
#include "search.h"
#include "queue.h"
#include "path.h"

static Path trivial_route(Node v);
static void mark(unsigned char *flags, Node v);
static bool is_marked(const unsigned char *flags, Node v);

Path bfs(const Graph *g, Node from, Node target)
{
	if (from == target) return trivial_route(from);

	/* set everything up */
	Path route = NO_PATH;
	Queue *q = queue_new();
	int size = graph_node_count(g);
	Node *prev = malloc(size * sizeof(Node));
	unsigned char *seen = calloc(size / 8 + 1, 1);
	queue_push(q, from);
	mark(seen, from);

	while (!queue_is_empty(q)
	       && !is_marked(seen, target))
	{
		Node cur = queue_pop(q);
		graph_visit(g, cur);
		int deg = graph_degree(g, cur);

		/* look at each adjacent node */
		for (int k = 0; k < deg; k++)
		{
			Node nb = graph_edge(g, cur, k).to;
			if (!is_marked(seen, nb))
			{
				queue_push(q, nb);
				prev[nb] = cur;
				mark(seen, nb);
			}
		}
	}
	queue_free(q);

	if (is_marked(seen, target))
		route = path_from_parents(prev, from, target);

	free(seen);
	free(prev);
	return route;
}

/* route of length one */
static Path trivial_route(Node v)
{
	Path r;
	r.length = 1;
	r.nodes = malloc(sizeof(Node));
	r.nodes[0] = v;
	return r;
}

/* flags are packed to save memory */
static void mark(unsigned char *flags, Node v) { flags[v / 8] |= 1 << (v % 8); }

static bool is_marked(const unsigned char *flags, Node v) { return (flags[v / 8] >> (v % 8)) & 1; }
