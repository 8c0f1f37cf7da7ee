#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>
#include "search.h"
#include "queue.h"
#include "path.h"

/* sanity check on an id */
static bool valid_id(const Graph *gr, Node id)
{
	if (id > graph_node_count(gr) - 1) {
		return false;
	}
	if (id < 0) {
		return false;
	}
	return true;
}

static void add_pair(Queue *node_q, Queue *prev_q, Node v, Node u)
{
	queue_push(prev_q, u);
	queue_push(node_q, v);
}

Path bfs(const Graph *gr, Node from, Node to)
{
	if (!valid_id(gr, from) ||
	    !valid_id(gr, to)) {
		printf("invalid node\n");
		return NO_PATH;
	}

	/* set up */
	bool active = true;
	Queue *prev_q = queue_new();
	Queue *node_q = queue_new();
	add_pair(node_q, prev_q, from, NO_NODE);
	int n = graph_node_count(gr);
	Node *prev = malloc(n * sizeof(Node));
	for (int j = 0; j < n; j++) {
		prev[j] = NO_NODE;
	}
	short *hits = calloc(n, sizeof(short));

	while (active &&
	       !queue_is_empty(node_q) &&
	       !queue_is_empty(prev_q)) {
		Node u = queue_pop(prev_q);
		Node v = queue_pop(node_q);
		if (hits[v] < 1) {
			graph_visit(gr, v);
			prev[v] = u;
			active = (v != to);
			hits[v]++;
			/* expand v */
			for (int j = 0; active && j < graph_degree(gr, v); j++) {
				Edge link = graph_edge(gr, v, j);
				if (hits[link.to] == 0) {
					add_pair(node_q, prev_q, link.to, v);
				}
			}
		}
	}

	free(hits);
	queue_free(prev_q);
	queue_free(node_q);
	Path shortest = NO_PATH;
	if (!active) {
		shortest = path_from_parents(prev, from, to);
	}
	free(prev);
	printf("path size %d\n", shortest.length);
	return shortest;
}
