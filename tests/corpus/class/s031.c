#include <stdio.h>
#include <stdlib.h>
#include "search.h"
#include "queue.h"
#include "path.h"

static void *safe_alloc(size_t bytes)
{
	void *mem = malloc(bytes);
	if (mem == NULL)
	{
		fprintf(stderr, "bfs: out of memory\n");
		exit(EXIT_FAILURE);
	}
	return mem;
}

Path bfs(const Graph *graph, Node start, Node goal)
{
	if (graph == NULL)
		return NO_PATH;

	const int count = graph_node_count(graph);
	if (start < 0 || start >= count || goal < 0 || goal >= count)
	{
		fprintf(stderr, "bfs: illegal argument (%d, %d)\n", start, goal);
		return NO_PATH;
	}

	Node *pred = safe_alloc(sizeof *pred * count);
	for (Node id = 0; id < count; ++id)
		pred[id] = NO_NODE;

	Queue *pending = queue_new();
	queue_push(pending, start);
	do
	{
		const Node here = queue_pop(pending);
		graph_visit(graph, here);
		if (here == goal)
			break;

		const int degree = graph_degree(graph, here);
		for (int idx = 0; idx < degree; ++idx)
		{
			const Node there = graph_edge(graph, here, idx).to;
			/* Only the start is found without having a predecessor. */
			if (there != start && pred[there] == NO_NODE)
			{
				pred[there] = here;
				queue_push(pending, there);
			}
		}
	} while (!queue_is_empty(pending));
	queue_free(pending);

	Path shortest = path_from_parents(pred, start, goal);
	free(pred);
	return shortest;
}
