// Level order traversal of the graph
#include <stdlib.h>
#include <stdbool.h>
#include "search.h"

static Path buildResult(const Node *pred, Node v);
static int countNodes(const Node *pred, Node v);

Path bfs(const Graph *g, Node src, Node dst)
{
  bool done = false;
  int levelSize = 1;
  int n = graph_node_count(g);
  Node *upcoming = malloc(n * sizeof(Node));
  Node *level = malloc(n * sizeof(Node));
  Node *pred = malloc(n * sizeof(Node));

  level[0] = src;
  // nothing has a predecessor to begin with
  for (int x = 0; x < n; x += 1) { pred[x] = NO_NODE; }
  pred[src] = src;

  while (levelSize > 0 && !done)
  {
    int upcomingSize = 0;
    for (int a = 0; a < levelSize && !done; a += 1)
    {
      done = level[a] == dst;
      graph_visit(g, level[a]);
      for (int b = 0;
           !done && b < graph_degree(g, level[a]);
           b += 1)
      {
        Node adj = graph_edge(g, level[a], b).to;
        if (pred[adj] == NO_NODE)
        {
          upcoming[upcomingSize] = adj;
          upcomingSize += 1;
          pred[adj] = level[a];
        }
      }
    }
    // go down a level
    levelSize = upcomingSize;
    Node *hold = level; level = upcoming; upcoming = hold;
  }

  free(upcoming); free(level);
  Path res = done ? buildResult(pred, dst)
                  : NO_PATH;
  free(pred);
  return res;
}

// converts predecessors to a Path
static Path buildResult(const Node *pred, Node v)
{
  Path p;
  p.length = countNodes(pred, v);
  p.nodes = malloc(p.length * sizeof(Node));
  for (int k = p.length - 1; k >= 0; k -= 1) { p.nodes[k] = v; v = pred[v]; }
  return p;
}

static int countNodes(const Node *pred, Node v)
{
  int c = 1;
  while (pred[v] != v) { c += 1; v = pred[v]; }
  return c;
}
