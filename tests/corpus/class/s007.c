/*
 * bfs.c -- unweighted shortest path
 *
 * Each node is enqueued at most once, so a flat array is enough for the fifo.
 */
#include <assert.h>
#include <stddef.h>
#include <stdlib.h>

#include "path.h"
#include "search.h"

Path
bfs(const Graph *graph, Node start, Node goal)
{
	Path	 ret = NO_PATH;
	Node	*pred = NULL, *fifo = NULL, *rd, *wr;
	size_t	 nn, i;
	int	 idx;

	assert(graph != NULL);
	nn = (size_t)graph_node_count(graph);

	if ((pred = calloc(nn, sizeof(*pred))) == NULL)
		goto out;
	if ((fifo = calloc(nn, sizeof(*fifo))) == NULL)
		goto out;
	for (i = 0; i < nn; i++)
		pred[i] = NO_NODE;

	*fifo = start;
	for (rd = fifo, wr = fifo + 1; rd != wr; rd++) {
		graph_visit(graph, *rd);
		if (*rd == goal) {
			ret = path_from_parents(pred, start, goal);
			goto out;
		}
		for (idx = graph_degree(graph, *rd); idx-- > 0;) {
			Node w = graph_edge(graph, *rd, idx).to;

			if (w == start || pred[w] != NO_NODE)
				continue;
			assert(wr < fifo + nn);
			pred[w] = *rd;
			*wr++ = w;
		}
	}
out:
	free(fifo);
	free(pred);
	return (ret);
}
