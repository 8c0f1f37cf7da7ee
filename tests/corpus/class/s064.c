/* BFS as a state machine, one action per pass of the superloop. */
#include "search.h"
#include "queue.h"
#include "path.h"
#include <stdlib.h>

typedef enum { ST_INIT, ST_FETCH, ST_SCAN, ST_REPORT, ST_HALT } bfs_state_t;

Path bfs(const Graph *graph, Node start, Node goal)
{
   bfs_state_t state   = ST_INIT;
   Path        report  = NO_PATH;
   Node        active  = NO_NODE;
   int         channel = 0;
   int         slots   = graph_node_count(graph);
   Node       *src_tbl = (Node *)malloc((size_t)slots * sizeof(Node));
   Queue      *pending;

   if (src_tbl == NULL) { return report; }
   pending = queue_new();

   while (state != ST_HALT) {
      switch (state) {
      case ST_INIT:                          /* clear table, prime queue */
         while (slots > 0) { src_tbl[--slots] = NO_NODE; }
         src_tbl[start] = start;
         queue_push(pending, start);
         state = ST_FETCH;
         break;

      case ST_FETCH:                         /* load next node           */
         if (queue_is_empty(pending)) {
            state = ST_HALT;
         } else {
            active  = queue_pop(pending);
            channel = 0;
            graph_visit(graph, active);
            state = (active == goal) ? ST_REPORT : ST_SCAN;
         }
         break;

      case ST_SCAN:                          /* one edge per pass        */
         if (channel >= graph_degree(graph, active)) {
            state = ST_FETCH;
         } else {
            Node peer = graph_edge(graph, active, channel++).to;
            if (src_tbl[peer] == NO_NODE) {
               src_tbl[peer] = active;
               queue_push(pending, peer);
            }
         }
         break;

      case ST_REPORT:
         report = path_from_parents(src_tbl, start, goal);
         /* fall through */
      default:
         state = ST_HALT;
         break;
      }
   }

   queue_free(pending);
   free(src_tbl);
   return report;
}
