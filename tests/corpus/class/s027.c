#include <stdlib.h>
#include "search.h"

// dist doubles as the seen set, -1 is my None
Path bfs(const Graph *graph, Node start, Node goal) {
  int n = graph_node_count(graph);
  int dist[n], prev[n], q[n];
  int lo = 0, hi = 0;

  for (int v = 0; v < n; v++) dist[v] = -1;
  dist[start] = 0;
  prev[start] = -1;
  q[hi++] = start;

  while (lo < hi && dist[goal] < 0) {
    int u = q[lo++];
    graph_visit(graph, u);
    for (int k = 0; k < graph_degree(graph, u); k++) {
      int v = graph_edge(graph, u, k).to;
      if (dist[v] >= 0) continue;
      dist[v] = dist[u] + 1;
      prev[v] = u;
      q[hi++] = v;
    }
  }

  if (dist[goal] < 0) return NO_PATH;

  // the distance of a node is also its index in the answer
  int *out = malloc(sizeof(int) * (dist[goal] + 1));
  for (int v = goal; v != -1; v = prev[v]) out[dist[v]] = v;
  return (Path){out, dist[goal] + 1};
}
