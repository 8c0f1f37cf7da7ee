#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// two queues that move together, one for the node and one for who added it
static void push_both(Queue *kids, Queue *dads, Node kid, Node dad) {
    queue_push(kids, kid);
    queue_push(dads, dad);
}

static bool in_range(const Graph *graph, Node x) {
    if (x < 0) return false;
    if (x > graph_node_count(graph) - 1) return false;
    return true;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    if (!in_range(graph, start) || !in_range(graph, goal)) {
        printf("bad input\n");
        return NO_PATH;
    }
    int sz = graph_node_count(graph);
    short *times = calloc(sz, sizeof(short));
    Node *family = malloc(sz * sizeof(Node));
    Queue *kids = queue_new();
    Queue *dads = queue_new();
    for (int i = 0; i < sz; i++) family[i] = NO_NODE;
    push_both(kids, dads, start, NO_NODE);

    bool keepGoing = true;
    while (keepGoing && !queue_is_empty(kids) && !queue_is_empty(dads)) {
        Node kid = queue_pop(kids);
        Node dad = queue_pop(dads);
        if (times[kid] < 1) { // only the first time counts
            times[kid]++;
            family[kid] = dad;
            graph_visit(graph, kid);
            keepGoing = (kid != goal);
            for (int i = 0; keepGoing && i < graph_degree(graph, kid); i++) {
                Edge out = graph_edge(graph, kid, i);
                if (times[out.to] == 0) push_both(kids, dads, out.to, kid);
            }
        }
    }

    Path best = NO_PATH;
    if (!keepGoing) best = path_from_parents(family, start, goal);
    printf("len %d\n", best.length);
    queue_free(kids);
    queue_free(dads);
    free(times);
    free(family);
    return best;
}
