#include "search.h"
#include "pqueue.h"
#include "path.h"
#include <stdlib.h>
#define INF 0x3f3f3f3f
#define FOR(i, a, b) for (int i = (a); i < (b); i++)
#define NEW(T, n) ((T *)malloc(sizeof(T) * (n)))

static int chmin(int *a, int b) { return b < *a ? (*a = b, 1) : 0; }

// my dijkstra snippet with w = 1. extra log is fine for n <= 1e4
Path bfs(const Graph *gr, Node src, Node snk) {
	int V = graph_node_count(gr);
	int *dist = NEW(int, V);
	int *par = NEW(int, V);
	FOR(i, 0, V) dist[i] = INF, par[i] = -1;

	PQueue *pq = pqueue_new();
	pqueue_push(pq, src, dist[src] = 0);
	while (!pqueue_is_empty(pq)) {
		int at = pqueue_pop(pq); // no stale entries with unit weights
		graph_visit(gr, at);
		if (at == snk) break;
		FOR(i, 0, graph_degree(gr, at)) {
			int nx = graph_edge(gr, at, i).to;
			if (chmin(dist + nx, dist[at] + 1)) par[nx] = at, pqueue_push(pq, nx, dist[nx]);
		}
	}

	Path ret = dist[snk] == INF ? NO_PATH : path_from_parents(par, src, snk);
	pqueue_free(pq), free(dist), free(par);
	return ret;
}
