#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>
#include <stdio.h>

Path bfs(const Graph *graph, Node start, Node goal) {
  int num_nodes = graph_node_count(graph);
  bool visited[num_nodes];
  Node parents[num_nodes];
  int c = 0;
  while (c < num_nodes) {
      visited[c] = 0;
      parents[c] = NO_NODE;
      c++;
  }
  Queue* frontier = queue_new();
  queue_push(frontier, start);

  while (!queue_is_empty(frontier)) {
    Node front = queue_pop(frontier);
    if (visited[front]) {
        // printf("dup\n");
        continue;
    }
    visited[front] = 1;
    graph_visit(graph, front);
    if (front == goal) break;

    for (int i = 0; i < graph_degree(graph, front); i++) {
        Node neighbour = graph_edge(graph, front, i).to;
        if (!visited[neighbour]) {
          parents[neighbour] = front;
          queue_push(frontier, neighbour);
        }
    }
  }
  queue_free(frontier);
  printf("HERE\n");
  return path_from_parents(parents, start, goal);
}
