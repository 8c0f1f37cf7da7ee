/* bfs.c - ring buffer borrowed from my UART driver, sized to a power of two */
#include <stdlib.h>
#include "search.h"
#include "path.h"

struct ring {
	Node *buf;
	unsigned int mask;
	unsigned int rd, wr;	/* free running */
};

static int ring_init(struct ring *rb, unsigned int min)
{
	unsigned int size = 1;
	while (size < min)
		size <<= 1;
	rb->mask = size - 1;
	rb->rd = rb->wr = 0;
	rb->buf = malloc(size * sizeof(*rb->buf));
	return rb->buf ? 0 : -1;
}

static inline void ring_put(struct ring *rb, Node val)
{
	rb->buf[rb->wr++ & rb->mask] = val;
}

static inline Node ring_get(struct ring *rb)
{
	return rb->buf[rb->rd++ & rb->mask];
}

Path bfs(const Graph *graph, Node start, Node goal)
{
	int nr = graph_node_count(graph);
	Path ret = NO_PATH;
	struct ring rb;
	Node *prev, cur, dst;
	int i;

	prev = malloc(nr * sizeof(*prev));
	if (!prev)
		goto out;
	if (ring_init(&rb, nr))
		goto out_prev;

	for (i = 0; i < nr; i++)
		prev[i] = NO_NODE;
	prev[start] = start;	/* so it never gets queued again */
	ring_put(&rb, start);

	do {
		cur = ring_get(&rb);
		graph_visit(graph, cur);
		for (i = graph_degree(graph, cur); i--; ) {
			dst = graph_edge(graph, cur, i).to;
			if (prev[dst] != NO_NODE)
				continue;
			prev[dst] = cur;
			ring_put(&rb, dst);
		}
	} while (cur != goal && rb.rd != rb.wr);

	ret = path_from_parents(prev, start, goal);
	free(rb.buf);
out_prev:
	free(prev);
out:
	return ret;
}
