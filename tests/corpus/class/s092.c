#include "search.h"
#include <stdint.h>
#include <stdlib.h>

#define GET(b, i) ((b[(i) / 8] >> ((i) % 8)) & 1)
#define SET(b, i) (b[(i) / 8] |= 1 << ((i) % 8))

// each entry remembers which SLOT (not node!!) it came from
struct entry {
  Node id;
  int slot;
};

Path bfs(const Graph *graph, Node start, Node goal) {
  unsigned count = graph_node_count(graph);
  uint8_t *bits = calloc(count / 8 + 2, 1);
  struct entry *log = malloc((count + 1) * sizeof *log);
  Path res = NO_PATH;
  if (!bits || !log)
    goto out;

  int used = 0;
  log[used++] = (struct entry){start, -1};
  SET(bits, start);

  for (int pos = 0; pos < used && !res.nodes; pos++) {
    Node me = log[pos].id;
    graph_visit(graph, me);
    if (me != goal) {
      for (int k = 0, deg = graph_degree(graph, me); k < deg; k++) {
        Node to = graph_edge(graph, me, k).to;
        if (!GET(bits, to)) {
          SET(bits, to);
          log[used++] = (struct entry){to, pos};
        }
      }
      continue;
    }
    for (int s = pos; s != -1; s = log[s].slot)
      res.length++;
    res.nodes = malloc(res.length * sizeof(Node));
    Node *w = res.nodes + res.length;
    for (int s = pos; s != -1; s = log[s].slot)
      *--w = log[s].id; // FIXME check off by one
  }
out:
  free(log);
  free(bits);
  return res;
}
