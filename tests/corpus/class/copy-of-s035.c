#include <stdlib.h>
#include <stdbool.h>
#include "search.h"

/* growable array of ints */
typedef struct
{
	int room;
	int used;
	int *items;
} Vec;

static void vec_flip(Vec *v)
{
	for (int right = v->used - 1, left = 0; left < right; right--, left++)
	{
		int hold = v->items[left];
		v->items[left] = v->items[right];
		v->items[right] = hold;
	}
}

static void vec_add(Vec *v, int value)
{
	if (v->used == v->room)
	{
		v->room = v->room * 2 + 8;
		v->items = realloc(v->items, v->room * sizeof(int));
	}
	v->items[v->used++] = value;
}

Path bfs(const Graph *g, Node source, Node target)
{
	bool *marked = calloc(graph_node_count(g), sizeof(bool));
	Vec route = { 0 };
	Vec back = { 0 };
	Vec work = { 0 };

	/* the source has nothing before it */
	marked[source] = true;
	vec_add(&back, -1);
	vec_add(&work, source);

	for (int head = 0; head < work.used; head++)
	{
		int u = work.items[head];
		graph_visit(g, u);
		if (u == target)
		{
			/* trace back, then turn it around */
			for (int t = head; t >= 0; t = back.items[t])
			{
				vec_add(&route, work.items[t]);
			}
			vec_flip(&route);
			break;
		}
		for (int e = 0; e < graph_degree(g, u); e++)
		{
			int w = graph_edge(g, u, e).to;
			if (marked[w]) { continue; }
			vec_add(&back, head);
			vec_add(&work, w);
			marked[w] = true;
		}
	}

	free(back.items);
	free(work.items);
	free(marked);
	return (Path) { .length = route.used, .nodes = route.items };
}
