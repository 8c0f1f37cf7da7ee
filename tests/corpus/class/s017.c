#include <stdint.h>
#include <stdlib.h>

#include "path.h"
#include "search.h"

// returns the old bit
static inline int test_and_set(uint64_t* bits, unsigned i) {
  uint64_t mask = UINT64_C(1) << (i & 63);
  int was = (bits[i >> 6] & mask) != 0;
  bits[i >> 6] |= mask;
  return was;
}

Path bfs(const Graph* graph, Node start, Node goal) {
  unsigned n = graph_node_count(graph);
  uint64_t* bits = calloc((n + 63) / 64, sizeof(uint64_t));
  // one block: [0,n) is the queue, [n,2n) the links.
  // links are only read along the found path, so no init needed
  Node* buf = malloc(2 * n * sizeof(Node));
  Path res = NO_PATH;

  if (bits && buf) {
    Node* link = buf + n;
    unsigned head = 0, tail = 1;
    buf[0] = start;
    test_and_set(bits, start);

    while (head < tail && buf[head] != goal) {
      Node v = buf[head++];
      graph_visit(graph, v);
      for (int i = 0, end = graph_degree(graph, v); i != end; ++i) {
        Node w = graph_edge(graph, v, i).to;
        if (!test_and_set(bits, w)) link[buf[tail++] = w] = v;
      }
    }
    if (head < tail) res = path_from_parents(link, start, goal);
  }

  free(buf);
  free(bits);
  return res;
}
