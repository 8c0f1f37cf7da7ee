#include <stdlib.h>

#include "path.h"
#include "pqueue.h"
#include "search.h"

#define ALLOC(type, count) ((type *)malloc(sizeof(type) * (count)))
#define LOOP(var, lo, hi) for (int var = (lo); var < (hi); var++)
#define FAR_AWAY 0x3f3f3f3f

static int improve(int *best, int candidate);

Path bfs(const Graph *graph, Node start, Node goal)
{
    PQueue *heap = pqueue_new();
    int count = graph_node_count(graph);
    int *previous = ALLOC(int, count);
    int *steps = ALLOC(int, count);

    LOOP(k, 0, count)
    {
        previous[k] = -1, steps[k] = FAR_AWAY;
    }
    pqueue_push(heap, start, steps[start] = 0);

    /* always take the closest node next */
    while (!pqueue_is_empty(heap))
    {
        int current = pqueue_pop(heap);
        graph_visit(graph, current);
        if (current == goal)
        {
            break;
        }

        LOOP(e, 0, graph_degree(graph, current))
        {
            int other = graph_edge(graph, current, e).to;
            if (improve(steps + other, steps[current] + 1))
            {
                pqueue_push(heap, other, steps[other]), previous[other] = current;
            }
        }
    }

    pqueue_free(heap);
    Path answer = steps[goal] == FAR_AWAY
                      ? NO_PATH
                      : path_from_parents(previous, start, goal);
    free(previous);
    free(steps);
    return answer;
}

/* keeps the smaller value and reports whether it changed */
static int improve(int *best, int candidate)
{
    return candidate < *best ? (*best = candidate, 1) : 0;
}
