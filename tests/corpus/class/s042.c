#include <iso646.h> // gives and / or / not
#include <stdlib.h>
#include "queue.h"
#include "search.h"

#define range(i, n) for (int i = 0; i < (n); i++)

// recursion: get the path to my parent, then stick myself on the end
Path path_to(int who, int *mum) {
    Path so_far = NO_PATH;
    if (mum[who] != NO_NODE)
        so_far = path_to(mum[who], mum);
    so_far.nodes = realloc(so_far.nodes, (so_far.length + 1) * sizeof(Node));
    so_far.nodes[so_far.length] = who;
    so_far.length += 1;
    return so_far;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    int mum[graph_node_count(graph)];
    range(i, graph_node_count(graph))
        mum[i] = NO_NODE;

    Queue *dq = queue_new();
    int at = start;
    while (at != goal) {
        graph_visit(graph, at);
        range(i, graph_degree(graph, at)) {
            int kid = graph_edge(graph, at, i).to;
            if (not (kid == start or mum[kid] != NO_NODE)) {
                mum[kid] = at;
                queue_push(dq, kid);
            }
        }
        if (queue_is_empty(dq))
            break;
        at = queue_pop(dq);
    }
    queue_free(dq);

    if (at == goal)
        return path_to(goal, mum);
    else
        return NO_PATH;
}
