#include "path.h"
#include "search.h"
#include <stdio.h>
#include <stdlib.h>

struct fifo { Node *buf; int rd, wr, cap; };

static void put(struct fifo *f, Node x) {
	if (f->wr >= f->cap) {
		f->cap = f->cap * 2 + 8; /* grow */
		f->buf = realloc(f->buf, f->cap * sizeof(Node));
	}
	f->buf[f->wr] = x;
	f->wr += 1;
}

/* slow but works. anything ever queued is still in buf */
static int was_queued(struct fifo *f, Node x) {
	int yes = 0;
	for (int j = f->wr - 1; j >= 0 && !yes; j--)
		if (f->buf[j] == x)
			yes = 1;
	return yes;
}

Path bfs(const Graph *graph, Node start, Node goal) {
	struct fifo f = {NULL, 0, 0, 0};
	int nn = graph_node_count(graph);
	Node *back = malloc(nn * sizeof(Node));
	int hit = -1;
	for (int j = 0; j < nn; j++)
		back[j] = NO_NODE;
	put(&f, start);
	while (f.wr - f.rd > 0 && hit < 0) {
		Node w = f.buf[f.rd];
		graph_visit(graph, w);
		if (w == goal)
			hit = f.rd;
		f.rd += 1;
		int left = hit < 0 ? graph_degree(graph, w) : 0;
		while (left > 0) {
			left -= 1;
			Node z = graph_edge(graph, w, left).to;
			if (back[z] == NO_NODE && !was_queued(&f, z)) {
				put(&f, z);
				back[z] = w;
			}
		}
	}
	fprintf(stderr, "rd=%d wr=%d hit=%d\n", f.rd, f.wr, hit);
	free(f.buf);
	Path r = path_from_parents(back, start, goal);
	free(back);
	return r;
}
