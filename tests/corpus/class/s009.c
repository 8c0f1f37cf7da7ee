// I did this one ripple by ripple, like the picture in the lecture.
// "ring" is everything k steps away and "outer" collects k+1.
#include "path.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

Path bfs(const Graph *graph, Node start, Node goal) {
  const size_t bytes = graph_node_count(graph) * sizeof(Node);
  Node *ring = malloc(bytes);
  Node *outer = malloc(bytes);
  Node *source = malloc(bytes);
  memset(source, 0xff, bytes);  // all ones is -1, which is NO_NODE

  int ring_size = 1;
  ring[0] = source[start] = start;

  while (ring_size > 0 && source[goal] == NO_NODE) {
    int outer_size = 0;
    for (int r = 0; r < ring_size && source[goal] == NO_NODE; r++) {
      graph_visit(graph, ring[r]);
      for (int k = 0, m = graph_degree(graph, ring[r]); k < m; k++) {
        const Node dry = graph_edge(graph, ring[r], k).to;
        if (source[dry] == NO_NODE) {
          source[dry] = ring[r];
          outer[outer_size++] = dry;
        }
      }
    }
    // the ripple moves out
    Node *tmp = ring;
    ring = outer;
    outer = tmp;
    ring_size = outer_size;
  }

  free(ring);
  free(outer);
  Path shortest = path_from_parents(source, start, goal);
  free(source);
  return shortest;
}
