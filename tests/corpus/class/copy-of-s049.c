#include "search.h"

#include <string.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal)
{
    int found = 0;
    int back = 1;
    int front = 0;
    int total = graph_node_count(graph);

    /* One table holds both the waiting nodes and the shifted predecessors. */
    int (*info)[2] = calloc(total, sizeof(int[2]));
    info[start][1] = start + 1;
    info[0][0] = start;

    for (; front < back; front++)
    {
        int current = info[front][0];
        graph_visit(graph, current);

        if (current == goal)
        {
            found = 1;
            break;
        }

        int edges = graph_degree(graph, current);
        for (int e = 0; e < edges; e++)
        {
            int next = graph_edge(graph, current, e).to;
            if (!info[next][1])
            {
                info[back++][0] = next;
                info[next][1] = current + 1;
            }
        }
    }

    if (!found)
    {
        free(info);
        return NO_PATH;
    }

    /* Write the route backwards and move it to the front of the buffer. */
    int slot = total;
    int *steps = malloc(total * sizeof(int));
    steps[--slot] = goal;
    while (goal != start)
    {
        goal = info[goal][1] - 1;
        steps[--slot] = goal;
    }
    free(info);
    memmove(steps, steps + slot, (total - slot) * sizeof(int));

    Path result = { steps, total - slot };
    return result;
}
