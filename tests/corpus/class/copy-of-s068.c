/* Breadth-first search, processed one layer at a time. */
#include <stdlib.h>
#include "search.h"

typedef struct { int max, used; Node *arr; } Vec;

/* Converts the predecessor table to a Path. */
static Path make_path(const Node *pred, Node v, int depth)
{
	Path p = { malloc((depth + 1) * sizeof(Node)),
	           depth + 1 };
	while (depth >= 0)
	{
		p.nodes[depth--] = v;
		v = pred[v];
	}
	return p;
}

static void append(Vec *vec, Node value)
{
	if (vec->used == vec->max)
	{
		vec->max = vec->max ? vec->max * 2 : 32;
		vec->arr = realloc(vec->arr, vec->max * sizeof(Node));
	}
	vec->arr[vec->used++] = value;
}

/* Records each undiscovered neighbour of v. */
static void expand_node(const Graph *g, Node v, Node *pred, Vec *upcoming)
{
	int deg = graph_degree(g, v);
	graph_visit(g, v);
	for (int e = 0; e < deg; e++)
	{
		Node other = graph_edge(g, v, e).to;
		if (pred[other] < 0) { append(upcoming, other); pred[other] = v; }
	}
}

Path bfs(const Graph *g, Node origin, Node dest)
{
	int depth = 0;
	Vec upcoming = {0}, layer = {0};
	int num_nodes = graph_node_count(g);
	append(&layer, origin);
	Node *pred = malloc(num_nodes * sizeof(Node));
	for (int j = 0; j < num_nodes; j++)
		pred[j] = NO_NODE;
	pred[origin] = origin;

	while (layer.used > 0 && pred[dest] < 0)
	{
		depth++;
		for (int j = 0; j < layer.used && pred[dest] < 0; j++)
		{
			expand_node(g, layer.arr[j], pred, &upcoming);
		}
		/* Move on to the following layer. */
		Vec tmp = layer; layer = upcoming; upcoming = tmp;
		upcoming.used = 0;
	}

	free(upcoming.arr); free(layer.arr);
	Path p = pred[dest] < 0 ? NO_PATH
	                        : make_path(pred, dest, depth);
	free(pred);
	return p;
}
