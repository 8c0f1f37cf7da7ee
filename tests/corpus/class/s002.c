// Exercise 4 - BFS
#include <stdlib.h>
#include "search.h"
#include "queue.h"
#include "path.h"

Path bfs(const Graph *graph, Node start, Node goal)
{
	Queue *q = queue_new();
	Node *prev = malloc(sizeof *prev * graph_node_count(graph));

	for (Node v = 0; v < graph_node_count(graph); ++v)
		prev[v] = NO_NODE;

	// start is its own parent so it counts as seen
	prev[start] = start;
	queue_push(q, start);

	while (!queue_is_empty(q)) {
		Node u = queue_pop(q);

		graph_visit(graph, u);
		if (u == goal)
			break;

		int deg = graph_degree(graph, u);
		for (int k = 0; k < deg; ++k) {
			Node v = graph_edge(graph, u, k).to;

			if (prev[v] != NO_NODE)
				continue;
			prev[v] = u;
			queue_push(q, v);
		}
	}
	queue_free(q);

	Path p = path_from_parents(prev, start, goal);
	free(prev);
	return p;
}
