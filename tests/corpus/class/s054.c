/*
 * Let S_0 = {start} and S_{k+1} = N(S_k) \ (S_0 u ... u S_k).
 * By induction S_k is the sphere of radius k about start. The map pi sends
 * each y in S_{k+1} to some x in S_k with (x,y) in E, so iterating pi from
 * the goal traces a geodesic.
 */
#include <stdlib.h>
#include "path.h"
#include "search.h"

/* Writes S_{k+1} into T and returns its cardinality. */
static int next_sphere(const Graph *G, const Node *S, int card, Node *T, Node *pi, Node b)
{
  int m = 0;
  for (int i = 0; i < card && pi[b] == NO_NODE; i++) {
    graph_visit(G, S[i]);
    for (int j = 0; j < graph_degree(G, S[i]); j++) {
      Node y = graph_edge(G, S[i], j).to;
      if (pi[y] == NO_NODE) {
        pi[y] = S[i];
        T[m++] = y;
      }
    }
  }
  return m;
}

Path bfs(const Graph *G, Node a, Node b)
{
  const int n = graph_node_count(G);
  Node pi[n], S[2][n];

  for (Node x = 0; x < n; x++)
    pi[x] = (x == a) ? a : NO_NODE;
  S[0][0] = a;

  /* Terminates, since the spheres are disjoint and V is finite. */
  for (int k = 0, card = 1; card > 0; k++)
    card = next_sphere(G, S[k % 2], card, S[(k + 1) % 2], pi, b);

  return path_from_parents(pi, a, b);
}
