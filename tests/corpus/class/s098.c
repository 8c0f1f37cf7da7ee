#include "search.h"
#include "path.h"
#include <stdlib.h>

/*******************************
 * BREADTH FIRST SEARCH
 * behind[x] = who is behind x in the line
 *******************************/
Path bfs(const Graph *graph, Node start, Node goal)
  {
  int   count;
  int   k;
  Node  head, tail, adj;
  Node *block, *behind, *source;
  Path  path;

  count  = graph_node_count(graph);
  block  = (Node *) malloc(2 * count * sizeof(Node));  /* ONE MALLOC, ONE FREE */
  if (NULL == block) return (NO_PATH);
  behind = &block[0];
  source = &block[count];
  for (k = 0; k < 2 * count; k++) block[k] = NO_NODE;

  head = tail = start;
  source[start] = goal;                     /* ANY VALUE, NOT READ */

  while (NO_NODE != head)
    {
    graph_visit(graph, head);
    if (goal == head) break;
    for (k = 0; k < graph_degree(graph, head); k++)
      {
      adj = graph_edge(graph, head, k).to;
      if ((NO_NODE == source[adj]) && (adj != head))
        {
        source[adj]  = head;
        behind[tail] = adj;                 /* JOIN THE LINE */
        tail         = adj;
        }
      }
    head = behind[head];
    }

  path = path_from_parents(source, start, goal);
  free(block);
  block = NULL;
  return (path);
  }
