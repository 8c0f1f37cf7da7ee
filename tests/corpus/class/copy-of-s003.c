// Assignment 4
#include <stdlib.h>
#include "search.h"
#include "queue.h"

static Path buildPath(const int *pred, Node last, int steps);
static int *makeTable(int len, int init);

Path bfs(const Graph *g, Node src, Node dst)
{
	Path res = NO_PATH;
	Queue *q = queue_new();
	int n = graph_node_count(g);
	int *pred = makeTable(n, NO_NODE);
	int *level = makeTable(n, -1);

	queue_push(q, src);
	level[src] = 0;

	// keep going until we run out of nodes
	while (!queue_is_empty(q))
	{
		Node u = queue_pop(q);
		graph_visit(g, u);

		if (u == dst)
		{
			res = buildPath(pred, dst, level[dst]);
			break;
		}

		for (int j = 0; j < graph_degree(g, u); j++)
		{
			Edge link = graph_edge(g, u, j);
			if (level[link.to] < 0) // first time here
			{
				pred[link.to] = u;
				queue_push(q, link.to);
				level[link.to] = level[u] + 1;
			}
		}
	}

	queue_free(q);
	free(pred);
	free(level);
	return res;
}

// follows the predecessors
static Path buildPath(const int *pred, Node last, int steps)
{
	Node walker = last;
	Path p;
	p.length = steps + 1;
	p.nodes = malloc(p.length * sizeof(Node));
	for (int pos = steps; pos >= 0; pos--)
	{
		p.nodes[pos] = walker; walker = pred[walker];
	}
	return p;
}

// malloc plus initialisation
static int *makeTable(int len, int init)
{
	int *t = malloc(len * sizeof(int));
	for (int k = 0; k < len; k++) t[k] = init;
	return t;
}
