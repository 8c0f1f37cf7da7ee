#include "search.h"
#include "stack.h"
#include "queue.h"
#include <stdlib.h>

Path bfs(const Graph *g, Node src, Node dst)
{
	Path route;
	route.length = 0;
	route.nodes = NULL;

	int *from = calloc(graph_node_count(g), sizeof(int));
	if (!from)
	{
		return route;
	}

	int running = 1;
	from[src] = src + 1; /* entries are offset by one */
	Queue *frontier = queue_new();
	queue_push(frontier, src);

	while (running)
	{
		int here = queue_pop(frontier);
		int links = graph_degree(g, here);
		graph_visit(g, here);

		for (int k = 0; k < links; k++)
		{
			int there = graph_edge(g, here, k).to;
			if (from[there] == 0)
			{
				queue_push(frontier, there);
				from[there] = here + 1;
			}
		}

		/* reasons to stop */
		if (queue_is_empty(frontier))
			running = 0;
		if (here == dst)
			running = 0;
	}

	if (from[dst] != 0)
	{
		/* build the answer */
		int hops = 1;
		Stack *trail = stack_new();
		for (int v = dst; v != src; v = from[v] - 1)
		{
			hops++;
			stack_push(trail, v);
		}
		route.nodes = malloc(hops * sizeof(Node));
		stack_push(trail, src);
		while (!stack_is_empty(trail))
		{
			route.nodes[route.length++] = stack_pop(trail);
		}
		stack_free(trail);
	}

	free(from);
	queue_free(frontier);
	return route;
}
