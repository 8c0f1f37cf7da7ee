#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

static Node* filledArray(int length, Node value) {
  Node* array = malloc(length * sizeof(Node));
  while (length > 0) {
    length--;
    array[length] = value;
  }
  return array;
}

// Returns true when the target is one of the neighbours.
static bool expand(const Graph* g, Node from, Node target, Node* edgeTo, Queue* fringe) {
  graph_visit(g, from);
  int edgeCount = graph_degree(g, from);
  for (int e = 0; e < edgeCount; e++) {
    Edge edge = graph_edge(g, from, e);
    if (edgeTo[edge.to] != NO_NODE) {
      continue;
    }
    edgeTo[edge.to] = from;
    if (edge.to == target) {
      return true;
    }
    queue_push(fringe, edge.to);
  }
  return false;
}

Path bfs(const Graph* graph, Node start, Node goal) {
  Node* edgeTo = filledArray(graph_node_count(graph), NO_NODE);
  edgeTo[start] = start;
  Queue* fringe = queue_new();
  queue_push(fringe, start);

  bool hasPath = (start == goal);
  while (!hasPath && !queue_is_empty(fringe)) {
    hasPath = expand(graph, queue_pop(fringe), goal, edgeTo, fringe);
  }

  Path solution = hasPath ? path_from_parents(edgeTo, start, goal) : NO_PATH;
  queue_free(fringe);
  free(edgeTo);
  return solution;
}
