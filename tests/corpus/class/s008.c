#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdio.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal)
{
    int i;
    int size;
    int *seen;
    Node *from;
    Node cur;
    Edge e;
    Queue *todo;
    Path out;

    size = graph_node_count(graph);
    seen = (int *)calloc(size, sizeof(int));
    from = (Node *)malloc(size * sizeof(Node));
    if (seen == NULL || from == NULL)
    {
        printf("malloc failed\n");
        exit(1);
    }

    for (i = 0; i < size; i++)
        from[i] = NO_NODE;

    todo = queue_new();
    queue_push(todo, start);
    seen[start] = 1;

    while (!queue_is_empty(todo))
    {
        cur = queue_pop(todo);
        graph_visit(graph, cur);
        if (cur == goal)
            break;

        for (i = 0; i < graph_degree(graph, cur); i++)
        {
            e = graph_edge(graph, cur, i);
            if (seen[e.to] == 0)
            {
                from[e.to] = cur;
                seen[e.to] = 1;
                queue_push(todo, e.to);
            }
        }
    }

    out = path_from_parents(from, start, goal);
    free(seen);
    free(from);
    queue_free(todo);
    return out;
}
