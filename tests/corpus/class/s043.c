#include "path.h"
#include "queue.h"
#include "search.h"

#include <limits.h>
#include <stdlib.h>

static void computeHops(const Graph *graph, Node source, Node sink, int hops[], Node via[]);

Path bfs(const Graph *graph, Node start, Node goal)
{
    const int N = graph_node_count(graph);
    int *hops = (int*)malloc(N * sizeof(int));
    Node *via = (Node*)malloc(N * sizeof(Node));

    for (int k = 0; k < N; k++)
    {
        hops[k] = INT_MAX;   // Integer.MAX_VALUE
        via[k] = NO_NODE;
    }

    computeHops(graph, start, goal, hops, via);
    Path best = path_from_parents(via, start, goal);

    free(hops);
    free(via);
    return best;
} // end bfs

static void computeHops(const Graph *graph, Node source, Node sink, int hops[], Node via[])
{
    Queue *open = queue_new();
    hops[source] = 0;

    for (queue_push(open, source); !queue_is_empty(open); )
    {
        Node a = queue_pop(open);
        graph_visit(graph, a);
        if (a == sink)
        {
            break;
        }

        int newHops = hops[a] + 1;
        for (int k = 0; k < graph_degree(graph, a); k++)
        {
            Node b = graph_edge(graph, a, k).to;
            if (newHops < hops[b])   // only true the first time
            {
                hops[b] = newHops;
                via[b] = a;
                queue_push(open, b);
            } // end if
        } // end for
    } // end while

    queue_free(open);
} // end computeHops
