// BFS homework, uses one bit per node to remember what was seen
#include "search.h"
#include "queue.h"
#include "path.h"
#include <stdlib.h>
#include <stdint.h>
#include <stddef.h>

#define FLAG(v) (UINT32_C(1) << ((uint32_t)(v) & 31U))
#define SLOT(v) ((uint32_t)(v) >> 5U)

Path bfs(const Graph *g, Node from, Node dest) {
  Queue *q = queue_new();
  const size_t total = (size_t)graph_node_count(g);
  Node *parents = calloc(total, sizeof(Node));
  uint32_t *seen = calloc(SLOT(total) + 1U, sizeof(uint32_t));
  uint8_t done = 0U;
  Path answer = NO_PATH;

  // only search if we got the memory
  if ((NULL != q) && (NULL != parents) && (NULL != seen)) {
    queue_push(q, from);
    seen[SLOT(from)] |= FLAG(from);
    while ((0U == done) && (false == queue_is_empty(q))) {
      const Node cur = queue_pop(q);
      graph_visit(g, cur);
      if (dest == cur) {
        answer = path_from_parents(parents, from, dest);
        done = 1U;
      } else {
        for (int32_t i = 0; i < graph_degree(g, cur); i++) {
          const Edge e = graph_edge(g, cur, i);
          if (0U == (seen[SLOT(e.to)] & FLAG(e.to))) {
            parents[e.to] = cur;
            queue_push(q, e.to);
            seen[SLOT(e.to)] |= FLAG(e.to);
          }
        }
      }
    }
  }

  free(seen);
  free(parents);
  if (NULL != q) queue_free(q);
  return answer;
}
