#include <stdio.h>
#include <stdlib.h>

#include "search.h"
#include "queue.h"

static void mirror(Node *arr, int count);

Path bfs(const Graph *g, Node source, Node target)
{
    Path result = {NULL, 0};
    Node cur = NO_NODE;
    Queue *todo = queue_new();
    int n = graph_node_count(g);
    int (*state)[2] = calloc(n, sizeof(int[2])); /* seen flag and predecessor per node */

    if (todo == NULL)
    {
        printf("no queue\n");
        exit(-1);
    }
    if (state == NULL)
    {
        printf("no memory\n");
        exit(-1);
    }

    queue_push(todo, source);
    state[source][1] = NO_NODE;
    state[source][0] = 1;

    while (cur != target && !queue_is_empty(todo))
    {
        int idx = 0;
        cur = queue_pop(todo);
        graph_visit(g, cur);
        while (idx < graph_degree(g, cur))
        {
            Edge link = graph_edge(g, cur, idx++);
            if (state[link.to][0])
            {
                /* been here already */
            }
            else
            {
                queue_push(todo, link.to);
                state[link.to][1] = cur;
                state[link.to][0] = 1;
            }
        }
    }
    queue_free(todo);

    if (cur == target)
    {
        do
        {
            result.length++;
            result.nodes = realloc(result.nodes,
                                   result.length * sizeof(Node));
            result.nodes[result.length - 1] = cur;
            cur = state[cur][1];
        }
        while (cur != NO_NODE);
        mirror(result.nodes, result.length);
    }

    free(state);
    return result;
}

/* swaps the ends towards the middle */
static void mirror(Node *arr, int count)
{
    for (int i = 0; i < count / 2; i++)
    {
        Node temp = arr[i];
        arr[i] = arr[count - 1 - i];
        arr[count - 1 - i] = temp;
    }
}
