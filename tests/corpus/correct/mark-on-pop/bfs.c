/* Marks on pop, skips repeats, and keeps the first parent. Neighbours run backwards. */
#include "path.h"
#include "queue.h"
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    char *done = calloc(n, 1);
    Node *parent = malloc(n * sizeof *parent);
    for (int i = 0; i < n; i++)
        parent[i] = NO_NODE;

    Queue *queue = queue_new();
    queue_push(queue, start);
    while (!done[goal] && !queue_is_empty(queue)) {
        Node u = queue_pop(queue);
        if (done[u])
            continue;
        done[u] = 1;
        graph_visit(graph, u);
        for (int i = graph_degree(graph, u); i-- > 0;) {
            Node v = graph_edge(graph, u, i).to;
            if (parent[v] == NO_NODE)
                parent[v] = u;
            queue_push(queue, v);
        }
    }
    Path path = path_from_parents(parent, start, goal);
    queue_free(queue);
    free(parent);
    free(done);
    return path;
}
