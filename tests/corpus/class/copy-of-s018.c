#include <stdlib.h>
#include <stdbool.h>
#include "search.h"
#include "queue.h"
#include "path.h"

static void expand(const Graph *g, Node v, Queue *todo, bool marked[], Node prev[]);

/* Shortest route from src to dst, counted in edges */
Path bfs(const Graph *g, Node src, Node dst)
{
	Path result = NO_PATH;
	Queue *todo = queue_new();
	int size = graph_node_count(g);
	Node *prev = calloc(size, sizeof(*prev));
	bool *marked = calloc(size, sizeof(*marked));

	marked[src] = true;
	queue_push(todo, src);
	for (int k = 0; k < size; k++)
		prev[k] = NO_NODE;

	while (!queue_is_empty(todo))
	{
		Node cur = queue_pop(todo);
		graph_visit(g, cur);

		if (cur == dst) /* arrived */
		{
			result = path_from_parents(prev, src, cur);
			break;
		}

		expand(g, cur, todo, marked, prev);
	}

	queue_free(todo);
	free(prev);
	free(marked);
	return result;
}

/* Schedule whatever is one step from v and still unmarked */
static void expand(const Graph *g, Node v, Queue *todo, bool marked[], Node prev[])
{
	for (int k = 0; k < graph_degree(g, v); k++)
	{
		Node w = graph_edge(g, v, k).to;
		if (marked[w]) continue;

		marked[w] = true;
		prev[w] = v;
		queue_push(todo, w);
	}
}
